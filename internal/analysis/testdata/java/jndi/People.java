package shop;

import javax.naming.directory.*;
import javax.servlet.http.HttpServletRequest;

class People {
    void find(HttpServletRequest request, DirContext directory) throws Exception {
        String user = request.getParameter("user");
        directory.search("ou=people", "(uid=" + user + ")", new SearchControls()); // want ldap-injection
        directory.search("ou=people", "(uid={0})", new Object[] {user}, new SearchControls());
        directory.lookup(user); // want unsafe-deserialization
        directory.lookup("java:comp/env/" + user);
    }
}
