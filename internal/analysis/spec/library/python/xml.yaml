library: xml
language: python
types:
  xml.etree.ElementTree: [xml.etree.cElementTree]
  xml.Element:
    - "{lxml.etree,lxml.html,lxml.objectify,xml.etree.ElementTree,defusedxml.ElementTree}.{parse,fromstring,XML,HTML,Element,ElementTree}"
    - "xml.Element.{getroot,getroottree,find}"
sinks:
  - {call: "{xml.Element.xpath,*.xpath,lxml.etree.{XPath,ETXPath,XPathEvaluator.call},*.xpathEval}", at: [arg0, "kw:path"], rule: xpath-injection}
  - {call: "xml.Element.{find,findall,findtext,iterfind}", at: arg0, rule: xpath-injection, severity: medium}
  - {call: "elementpath.{select,iter_select}", at: [arg1, "kw:path"], rule: xpath-injection}
  - {call: elementpath.Selector, at: arg0, rule: xpath-injection}
  - {call: &lxml "lxml.{etree,objectify}.{parse,fromstring,fromstringlist,XML}", at: arg0, rule: xxe, when: &expands {at: [arg1, "kw:parser"], tagged: expands-entities}}
  # lxml before version 5 expands external entities unless told not to.
  - {call: *lxml, at: arg0, rule: xxe, confidence: medium, unless: [*expands, {at: [arg1, "kw:parser"], tagged: keeps-entities}]}
  - {call: lxml.etree.iterparse, at: arg0, rule: xxe, confidence: medium, unless: &keeps {at: "kw:resolve_entities", is: [false, internal]}}
  - {call: &dom "xml.dom.{minidom,pulldom}.{parse,parseString}", at: arg0, rule: xxe, when: *expands}
  - {call: "{xml.sax.make_parser.{parse,feed},lxml.etree.XMLParser.feed}", at: arg0, rule: xxe, when: {at: receiver, tagged: expands-entities}}
  - {call: lxml.etree.XSLT, at: arg0, rule: code-injection, confidence: medium, unless: {at: "kw:access_control"}}
  # These leave external entities alone since Python 3.7.1, and bound the internal ones with Expat 2.4.
  - {call: "xml.{sax,dom.pulldom}.{parse,parseString}", at: arg0, rule: xxe, confidence: low, unless: *expands}
tags:
  - {call: &parser "lxml.{etree.XMLParser,objectify.makeparser}", on: return, tag: expands-entities, when: {at: "kw:resolve_entities", is: true}}
  - {call: *parser, on: return, tag: keeps-entities, when: *keeps}
  - {call: lxml.etree.HTMLParser, on: return, tag: keeps-entities}
  - {call: xml.sax.make_parser.setFeature, tag: expands-entities, when: [{at: arg0, isa: "xml.sax.handler.feature_external_{ges,pes}"}, {at: arg1, is: [true, 1]}]}
flows:
  - {call: [*lxml, *dom, "{xml.etree.ElementTree,defusedxml.ElementTree,lxml.html}.{fromstring,XML}", xmltodict.parse], from: arg0}
