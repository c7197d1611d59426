import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

class Pages {
    @GetMapping("/search")
    String search(@RequestParam String q, Model model) {
        model.addAttribute("term", q).addAttribute("title", "Results");
        return "search";
    }

    @GetMapping("/note")
    ModelAndView note(@RequestParam String text) {
        ModelAndView view = new ModelAndView("note");
        view.addObject("text", text);
        return view;
    }
}

class Greeting extends HttpServlet {
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
        request.setAttribute("name", request.getParameter("name"));
        request.setAttribute("title", "Hello");
        request.getRequestDispatcher("/WEB-INF/greet.jsp").forward(request, response);
    }
}
