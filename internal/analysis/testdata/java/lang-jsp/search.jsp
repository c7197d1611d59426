<%@ page import="java.io.File, org.owasp.encoder.Encode" %>
<% String query = request.getParameter("q"); %>
<h1><%= query %></h1> <!-- want xss -->
<h1><%= Encode.forHtml(query) %></h1>
<p>\${param.page}</p>
<p>${param.page}</p> <!-- want xss -->
<p><c:out value="${param.page}"/></p>
<p><c:out value="<%= query.replace(\"_\", \"-\") %>"/></p>
<% if (query.endsWith(".tmp")) { %>
  <%= new File("/srv/cache", query).delete() %> <!-- want path-traversal -->
<% } %>
