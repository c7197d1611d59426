package hooks;

import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import org.apache.commons.lang3.exception.ExceptionUtils;

class Failures extends HttpServlet {
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
        try {
            Thread.sleep(1);
        } catch (Exception e) {
            e.printStackTrace();
            e.printStackTrace(System.err);
            e.printStackTrace(response.getWriter()); // want data-exposure
            response.sendError(500, ExceptionUtils.getStackTrace(e)); // want data-exposure
        }
    }
}
