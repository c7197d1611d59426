<c:if test="${name != null}">${title} ${fn:escapeXml(name)} ${empty name}</c:if>
<p>${requestScope.name}</p> <%-- want xss --%>
<c:set var="from" value="${param.from}"/>
<p>${from}</p> <%-- want xss --%>
