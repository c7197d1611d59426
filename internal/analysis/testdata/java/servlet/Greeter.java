package shop;

import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.*;
import java.io.*;

@WebServlet("/hello")
public class Greeter extends HttpServlet {
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException { // route GET /hello
        String name = request.getParameter("name");
        PrintWriter out = response.getWriter();
        out.println("<h1>" + name + "</h1>"); // want xss
        System.out.println(name);
        response.sendRedirect(request.getParameter("next")); // want open-redirect
        response.sendRedirect("/users?name=" + name);
        request.getSession().setAttribute("user", name); // want trust-boundary
        for (Cookie cookie : request.getCookies()) {
            out.print(cookie.getValue()); // want xss
        }
        request.setAttribute("name", name);
        new PrintWriter(response.getOutputStream()).print("<p>" + request.getAttribute("name")); // want xss
        out.print("<form action=\"" + request.getRequestURI() + "\">");
        Cookie session = new Cookie("session", "1");
        session.setSecure(false); // want insecure-cookie
    }

    protected void doPost(HttpServletRequest request, HttpServletResponse response) throws IOException { // route POST /hello
        response.setContentType("application/json");
        response.getWriter().write(request.getReader().readLine());
    }
}
