package shop;

import java.net.URLDecoder;
import java.sql.Statement;
import java.util.*;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.servlet.http.HttpServletRequest;

class Reports {
    Statement db;

    void text(HttpServletRequest request) throws Exception {
        String name = request.getParameter("name");
        db.execute(String.format("select * from t where a = '%s'", name.trim())); // want sql-injection
        db.execute(new StringBuilder("select ").append(name).toString()); // want sql-injection
        db.execute("select " + new String(Base64.getDecoder().decode(name))); // want sql-injection
        db.execute("select " + URLDecoder.decode(name, "UTF-8").split(",")[0]); // want sql-injection
        db.execute("select '" + Base64.getEncoder().encodeToString(name.getBytes()) + "'");
        Pattern.compile(name); // want regex-injection
        Pattern.compile(Pattern.quote(name));
        db.execute("select " + Integer.parseInt(name));
        db.execute("select " + name.length());
        db.execute("select '" + UUID.fromString(name) + "'");
    }

    void collections(HttpServletRequest request) throws Exception {
        Map<String, String> filters = new HashMap<>();
        filters.put("owner", request.getParameter("owner"));
        filters.put("state", "open");
        db.execute("select " + filters.get("owner")); // want sql-injection
        db.execute("select " + filters.get("state"));
        for (Map.Entry<String, String> entry : filters.entrySet()) {
            db.execute("select " + entry.getValue()); // want sql-injection
        }
        List<String> columns = new ArrayList<>();
        columns.add("id");
        columns.add(request.getParameter("column"));
        db.execute("select " + columns.get(0));
        db.execute("select " + String.join(",", columns)); // want sql-injection
    }

    void checks(HttpServletRequest request, List<String> allowed) throws Exception {
        String text = request.getParameter("text");
        if (allowed.stream().anyMatch(text::equals)) {
            db.execute("select " + text);
        }
        StringBuilder letters = new StringBuilder();
        for (char c : text.toCharArray()) {
            if (Character.isLetter(c)) {
                letters.append(c);
            }
        }
        db.execute("select " + letters);
        db.execute("select " + text.split(" ")[0]); // want sql-injection
    }

    void body(HttpServletRequest request) throws Exception {
        StringBuilder body = new StringBuilder();
        String line;
        while ((line = request.getReader().readLine()) != null) {
            body.append(line);
        }
        db.execute(body.toString()); // want sql-injection
    }

    void streams(HttpServletRequest request) throws Exception {
        String[] ids = request.getParameterValues("id");
        db.execute("select " + Arrays.stream(ids).map(id -> "'" + id + "'").collect(Collectors.joining(","))); // want sql-injection
        db.execute("select " + Arrays.stream(ids).map(String::trim).collect(Collectors.joining(","))); // want sql-injection
        db.execute("select " + Arrays.stream(ids).map(Long::parseLong).map(String::valueOf).collect(Collectors.joining(",")));
        db.execute("select " + Optional.ofNullable(request.getParameter("sort")).orElse("id")); // want sql-injection
    }
}
