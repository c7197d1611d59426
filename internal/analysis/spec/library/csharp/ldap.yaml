library: System.DirectoryServices
language: csharp

sinks:
  - {set: "System.DirectoryServices.{DirectorySearcher,Protocols.SearchRequest}.Filter", rule: ldap-injection}
  - {call: System.DirectoryServices.DirectorySearcher, at: [arg0, arg1], rule: ldap-injection, unless: {at: arg0, isa: System.DirectoryServices.DirectoryEntry}}
  - {call: System.DirectoryServices.DirectorySearcher, at: arg1, rule: ldap-injection, when: {at: arg0, isa: System.DirectoryServices.DirectoryEntry}}
  - {call: System.DirectoryServices.Protocols.SearchRequest, at: [arg0, arg1], rule: ldap-injection}
  - {call: System.DirectoryServices.DirectoryEntry, at: arg0, rule: ldap-injection}
  - {set: System.DirectoryServices.DirectoryEntry.Path, rule: ldap-injection}
  - {call: "Novell.Directory.Ldap.{,I}LdapConnection.Search{,Async}", at: [arg0, arg2], rule: ldap-injection}
