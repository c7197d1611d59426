import java.io.File;
import java.io.IOException;
import javax.servlet.http.HttpServlet;
import javax.servlet.http.HttpServletRequest;
import javax.servlet.http.HttpServletResponse;

public class Pages extends HttpServlet {
    static String escapeText(String text) {
        StringBuilder out = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '<') {
                out.append("&lt;");
            } else {
                out.append(c);
            }
        }
        return out.length() == text.length() ? text : out.toString();
    }

    static String escapeTabs(String text) {
        return text.isEmpty() ? text : text.replace("\t", " ");
    }

    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        response.getWriter().print("<p>" + escapeText(request.getParameter("a")));
        response.getWriter().print("<p>" + escapeTabs(request.getParameter("a"))); // want xss
        new File("/srv", request.getPathInfo()).delete(); // want path-traversal/medium
    }

    protected void doPost(HttpServletRequest request, HttpServletResponse response) throws IOException {
        File root = new File(request.getParameter("root"));
        File file = new File("/srv", request.getParameter("name")).getCanonicalFile();
        if (file.toPath().startsWith(root.toPath())) {
            file.delete(); // want path-traversal
        }
    }
}
