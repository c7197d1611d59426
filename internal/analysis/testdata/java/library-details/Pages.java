import jakarta.servlet.http.*;
import java.util.List;
import org.owasp.encoder.Encode;
import org.springframework.web.cors.CorsConfiguration;
import org.springframework.web.servlet.function.ServerRequest;

class Pages extends HttpServlet {
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
        response.getWriter().print("<p>" + Encode.forHtmlContent(request.getParameter("a")) + "</p>");
        response.getWriter().print("<p title=\"" + Encode.forHtmlContent(request.getParameter("b")) + "\">"); // want xss
        response.getWriter().print("<p title=\"" + Encode.forHtmlAttribute(request.getParameter("c")) + "\">");
    }

    void upload(ServerRequest request) throws Exception {
        new java.io.FileOutputStream(request.multipartData().getFirst("file").getSubmittedFileName()); // want path-traversal
    }

    void cors() {
        CorsConfiguration open = new CorsConfiguration();
        open.setAllowedOriginPatterns(List.of("*"));
        open.setAllowCredentials(true); // want cors-credentials
        CorsConfiguration listed = new CorsConfiguration();
        listed.setAllowCredentials(true);
        listed.setAllowedOriginPatterns(List.of("https://*.example.com"));
    }
}
