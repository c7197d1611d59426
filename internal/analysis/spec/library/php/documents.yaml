library: documents
language: php
types:
  SimpleXMLElement: [simplexml_load_string, simplexml_load_file]
  'MongoDB\Collection': ['MongoDB\{Client,Database}.selectCollection', 'MongoDB\Client.$*.$*']
sinks:
  # libxml expands entities only when it is asked to.
  - {call: "{simplexml_load_string,SimpleXMLElement,DOMDocument.loadXML,XMLReader.XML}", at: arg0, rule: xxe, when: {at: [arg1, arg2], matches: LIBXML_(NOENT|DTDLOAD)}}
  - {call: DOMDocument.loadXML, at: arg0, rule: xxe, when: {at: receiver, tagged: entities}}
  - {call: "{DOMXPath.{query,evaluate},SimpleXMLElement.xpath}", at: arg0, rule: xpath-injection}
  - {call: "ldap_{search,list,read}", at: [arg1, arg2], rule: ldap-injection}
  - {call: 'MongoDB\{Collection.{find,findOne*,count*,delete{One,Many},update{One,Many},replaceOne},Driver\Query}', at: arg0, rule: nosql-injection, form: query}
  - {call: [igbinary_unserialize, 'Opis\Closure\unserialize'], at: arg0, rule: unsafe-deserialization}
constants: {LIBXML_NOENT: LIBXML_NOENT, LIBXML_DTDLOAD: LIBXML_DTDLOAD}
tags:
  - {set: "DOMDocument.${substituteEntities,resolveExternals}", when: {at: value, is: true}, tag: entities}
flows:
  - {call: "{simplexml_load_string,SimpleXMLElement}", from: arg0}
sanitizers:
  - {call: ldap_escape, from: arg0, clears: ldap-injection}
