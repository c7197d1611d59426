package shop;

import java.sql.Statement;
import java.util.*;
import java.util.regex.Pattern;
import javax.servlet.http.HttpServletRequest;

class Sorting {
    private static final Pattern WORD = Pattern.compile("[a-z_]+");
    private static final List<String> COLUMNS = Arrays.asList("id", "name");
    private static final Map<String, String> ALIASES = new HashMap<>() {{ put("new", "created desc"); }};
    private static final boolean RAW = false;
    Statement db;

    static void requireWord(String text) {
        if (!WORD.matcher(text).matches()) {
            throw new IllegalArgumentException(text);
        }
    }

    void sort(HttpServletRequest request) throws Exception {
        String sort = request.getParameter("sort");
        if (COLUMNS.contains(sort) || sort.matches("\\d+") || RAW) {
            db.execute("select 1 order by " + sort);
        }
        db.execute("select 1 order by " + ALIASES.get(sort));
        db.execute("select 1 order by " + switch (sort) {
            case "id", "name" -> sort;
            default -> "id";
        });
        db.execute("select 1 order by " + sort.replaceAll("[^a-z]", ""));
        db.execute("select 1 order by " + sort.replace("'", "")); // want sql-injection
        requireWord(sort);
        db.execute("select 1 order by " + sort);
    }
}
