library: xml
language: ruby
types:
  Nokogiri.XML.Node: ["Nokogiri.{XML,HTML,HTML5}{,.parse,.Document.parse}"]
sinks:
  - {call: "{Nokogiri.XML.Node.{xpath,at_xpath,search},*.{xpath,at_xpath}}", at: arg0, rule: xpath-injection}
  - {call: "REXML.XPath.{first,each,match}", at: arg1, rule: xpath-injection}
  - {call: "Nokogiri.XML{,.parse,.Document.parse}", at: arg0, rule: xxe, when: {at: [arg3, "kw:options"], isa: "Nokogiri.XML.ParseOptions.{NOENT,DTDLOAD}"}}
  - {call: Nokogiri.XSLT, at: arg0, rule: xxe}
  - {call: "{Net.LDAP.Filter.{construct,from_rfc2254,from_rfc4515}}", at: arg0, rule: ldap-injection}
  - {call: "Net.LDAP.{search,bind_as}", at: ["kw:filter", "kw:base"], rule: ldap-injection}
  - {call: "Nokogiri.XML{,.parse,.Document.parse}", at: arg0, rule: xxe, when: {at: "kw:<noent>"}}
neutral: ["Net.LDAP.Filter.{eq,equals,escape,contains,begins,ends}"]
