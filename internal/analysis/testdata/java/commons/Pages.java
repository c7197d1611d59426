package shop;

import java.io.File;
import javax.servlet.http.*;
import org.apache.commons.io.*;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.StringEscapeUtils;

class Pages {
    void show(HttpServletRequest request, HttpServletResponse response) throws Exception {
        String page = StringUtils.substringAfter(request.getParameter("page"), ":");
        FileUtils.readFileToString(new File("/srv/pages", page), "UTF-8"); // want path-traversal
        FileUtils.readFileToString(new File("/srv/pages", FilenameUtils.getName(page)), "UTF-8");
        response.getWriter().print("<p>" + StringEscapeUtils.escapeHtml4(page));
        response.getWriter().print("<p>" + StringUtils.defaultString(page)); // want xss
        if (StringUtils.isNumeric(page)) {
            response.getWriter().print(page);
        }
    }
}
