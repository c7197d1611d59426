import java.io.File;
import javax.servlet.http.HttpServlet;
import javax.servlet.http.HttpServletRequest;
import javax.servlet.http.HttpServletResponse;

public class Folders extends HttpServlet {
    protected void doGet(HttpServletRequest request, HttpServletResponse response) {
        new File((String) request.getSession().getAttribute("folder")).delete(); // want path-traversal/medium
        new File((String) request.getSession().getAttribute("theme")).delete();
    }

    protected void doPost(HttpServletRequest request, HttpServletResponse response) {
        request.getSession().setAttribute("folder", request.getParameter("folder")); // want trust-boundary
        request.getSession().setAttribute("theme", "dark");
    }
}
