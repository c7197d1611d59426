using System.DirectoryServices;
using Microsoft.Security.Application;

public class People
{
    void Find(HttpRequest request, DirectoryEntry root)
    {
        string name = request.Query["name"];
        var searcher = new DirectorySearcher(root, $"(cn={name})"); // want ldap-injection
        searcher.Filter = "(uid=" + name + ")"; // want ldap-injection
        searcher.Filter = "(uid=" + Encoder.LdapFilterEncode(name) + ")";
    }
}
