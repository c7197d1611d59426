package shop;

import java.io.File;
import java.security.Principal;
import org.springframework.expression.spel.standard.SpelExpressionParser;
import org.springframework.expression.spel.support.SimpleEvaluationContext;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.web.bind.annotation.*;
import org.springframework.web.multipart.MultipartFile;
import org.springframework.web.util.HtmlUtils;

@RequestMapping("/orders")
public class Orders {
    private JdbcTemplate jdbc;

    record Search(String text, int limit) {}

    @GetMapping("/{id}")
    Object one(@PathVariable long id, String sort, Principal user) { // route GET /orders/{id}
        jdbc.queryForList("select * from orders where id = " + id + " and owner = '" + user.getName() + "'");
        return jdbc.queryForList("select * from orders order by " + sort); // want sql-injection
    }

    @RequestMapping(value = "/search", method = RequestMethod.POST)
    Object search(@RequestBody Search search) { // route POST /orders/search
        jdbc.queryForList("select * from orders where note = ? limit " + search.limit(), search.text());
        return jdbc.queryForList("select * from orders where note = '" + search.text() + "'"); // want sql-injection
    }

    @PostMapping("/upload")
    void upload(MultipartFile file) throws Exception { // route POST /orders/upload
        file.transferTo(new File("/srv/up/" + file.getOriginalFilename())); // want path-traversal
    }

    @GetMapping("/back")
    String back(@RequestParam String to) { // route GET /orders/back
        if (to.isEmpty()) {
            return "redirect:/orders?from=" + to;
        }
        return "redirect:" + to; // want open-redirect
    }

    @GetMapping("/label")
    String label(@RequestParam String text, boolean raw) { // route GET /orders/label
        if (raw) {
            return "<b>" + text + "</b>"; // want xss
        }
        return "<b>" + HtmlUtils.htmlEscape(text) + "</b>";
    }

    @GetMapping("/total")
    Object total(@RequestParam String formula) { // route GET /orders/total
        var expression = new SpelExpressionParser().parseExpression(formula);
        expression.getValue(SimpleEvaluationContext.forReadOnlyDataBinding().build());
        return expression.getValue(); // want expression-injection
    }
}
