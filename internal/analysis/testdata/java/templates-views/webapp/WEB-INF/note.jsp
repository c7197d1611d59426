<c:out value="${text}"/>
<c:out escapeXml="false" value="${text}"/> <%-- want xss --%>
