library: ldap
language: python
types:
  ldap.ldapobject.LDAPObject: [ldap.initialize, "ldap.ldapobject.{Simple,Reconnect}LDAPObject"]
sinks:
  - {call: "{ldap.ldapobject.LDAPObject.search*,*.{search_s,search_st,search_ext_s}}", at: [arg0, arg2, "kw:base", "kw:filterstr"], rule: ldap-injection}
  - {call: "ldap3.Connection.{search,extend.standard.paged_search}", at: [arg0, arg1, "kw:search_base", "kw:search_filter"], rule: ldap-injection}
  - {call: "*.search", at: &filter [arg1, "kw:search_filter"], rule: ldap-injection, when: {at: *filter, matches: '^\([&|!(]*\w+[~<>]?='}}
sanitizers:
  - {call: "{ldap.{filter.escape_filter_chars,dn.escape_dn_chars},ldap3.utils.{conv.escape_{filter_chars,bytes},dn.escape_rdn}}", from: arg0, clears: ldap-injection}
flows:
  - {call: ldap.filter.filter_format, from: arg0}
