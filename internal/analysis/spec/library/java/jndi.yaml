library: JNDI
language: java

types:
  javax.naming.Context: [javax.naming.InitialContext, javax.naming.directory.DirContext]
  javax.naming.directory.DirContext: ["javax.naming.{directory.InitialDirContext,ldap.LdapContext,ldap.InitialLdapContext}"]

sinks:
  - {call: javax.naming.directory.DirContext.search, at: [arg0, arg1], rule: ldap-injection}
  - {call: "org.springframework.ldap.core.Ldap{Template,Operations}.{search,searchForObject,authenticate}", at: [arg0, arg1], rule: ldap-injection}
  - {call: "org.springframework.ldap.{filter.HardcodedFilter,query.LdapQueryBuilder.query.filter}", at: arg0, rule: ldap-injection}
  - {call: com.unboundid.ldap.sdk.Filter.create, at: arg0, rule: ldap-injection}
  - {call: "com.unboundid.ldap.sdk.{LDAPConnection.search,SearchRequest}", at: [arg0, arg2], rule: ldap-injection}
  # A name that starts with ldap: or rmi: fetches an object from that server.
  - rule: unsafe-deserialization
    at: arg0
    when: {at: arg0, matches: '^(\x00|ldaps?:|rmi:)'}
    call:
      - "javax.naming.{Context.lookup,Context.lookupLink,InitialContext.doLookup}"
      - "{org.springframework.jndi.JndiTemplate,java.rmi.Naming}.lookup"
      - javax.management.remote.JMXServiceURL

sanitizers:
  - from: arg0
    clears: ldap-injection
    call: [javax.naming.ldap.Rdn.escapeValue, "org.springframework.ldap.support.LdapEncoder.{filter,name}Encode", com.unboundid.ldap.sdk.Filter.encodeValue]

neutral: ["org.springframework.ldap.filter.{Equals,Like,WhitespaceWildcards}Filter", "com.unboundid.ldap.sdk.Filter.create*Filter"]
