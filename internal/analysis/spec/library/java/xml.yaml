library: Java XML
language: java

types:
  javax.xml.parsers.DocumentBuilderFactory: "javax.xml.parsers.DocumentBuilderFactory.new*Instance"
  javax.xml.parsers.DocumentBuilder: javax.xml.parsers.DocumentBuilderFactory.newDocumentBuilder
  javax.xml.parsers.SAXParserFactory: "javax.xml.parsers.SAXParserFactory.new*Instance"
  javax.xml.parsers.SAXParser: javax.xml.parsers.SAXParserFactory.newSAXParser
  org.xml.sax.XMLReader: [javax.xml.parsers.SAXParser.getXMLReader, org.xml.sax.helpers.XMLReaderFactory.createXMLReader]
  javax.xml.stream.XMLInputFactory: "javax.xml.stream.XMLInputFactory.new{Instance,Factory,DefaultFactory}"
  javax.xml.transform.TransformerFactory: ["javax.xml.transform.TransformerFactory.new*Instance", javax.xml.transform.sax.SAXTransformerFactory]
  javax.xml.transform.Transformer: javax.xml.transform.TransformerFactory.newTransformer
  javax.xml.validation.SchemaFactory: "javax.xml.validation.SchemaFactory.new*Instance"
  javax.xml.validation.Validator: ["javax.xml.validation.{Schema,SchemaFactory.newSchema}.newValidator"]
  javax.xml.xpath.XPathFactory: "javax.xml.xpath.XPathFactory.new*Instance"
  javax.xml.xpath.XPath: javax.xml.xpath.XPathFactory.newXPath
  jakarta.xml.bind.Unmarshaller: [javax.xml.bind.Unmarshaller, "*.createUnmarshaller"]
  org.jdom2.input.SAXBuilder: org.jdom.input.SAXBuilder
  org.apache.commons.digester3.Digester: org.apache.commons.digester.Digester

tags:
  - on: return
    tag: seen
    call:
      - "javax.xml.{parsers.DocumentBuilderFactory,parsers.SAXParserFactory,transform.TransformerFactory,validation.SchemaFactory}.new*Instance"
      - "javax.xml.stream.XMLInputFactory.new{Instance,Factory,DefaultFactory}"
      - "org.{xml.sax.helpers.XMLReaderFactory.createXMLReader,dom4j.io.SAXReader,jdom{,2}.input.SAXBuilder,apache.commons.digester{,3}.Digester}"
  - call: &features
      - "javax.xml.{parsers.DocumentBuilderFactory,parsers.SAXParserFactory,transform.TransformerFactory,validation.SchemaFactory,validation.Validator}.set{Feature,Attribute,Property}"
      - "{javax.xml.parsers.SAXParser,javax.xml.stream.XMLInputFactory,org.xml.sax.XMLReader,org.dom4j.io.SAXReader,org.jdom2.input.SAXBuilder,org.apache.commons.digester3.Digester}.set{Feature,Property}"
    tag: hardened
    when: [{at: arg0, matches: "disallow-doctype-decl|secure-processing"}, &on {at: arg1, is: true}]
  - {call: *features, tag: hardened, when: [{at: arg0, isa: javax.xml.XMLConstants.FEATURE_SECURE_PROCESSING}, *on]}
  - {call: *features, tag: hardened, when: {at: arg0, matches: "external-general-entities|supportDTD|isSupportingExternalEntities|accessExternalDTD"}, unless: [*on, &all {at: arg1, is: all}]}
  - {call: *features, tag: hardened, when: {at: arg0, isa: ["javax.xml.stream.XMLInputFactory.{SUPPORT_DTD,IS_SUPPORTING_EXTERNAL_ENTITIES}", javax.xml.XMLConstants.ACCESS_EXTERNAL_DTD]}, unless: [*on, *all]}
  - {call: ["{javax.xml.parsers.DocumentBuilder,org.xml.sax.XMLReader,org.dom4j.io.SAXReader,org.jdom2.input.SAXBuilder}.setEntityResolver", javax.xml.stream.XMLInputFactory.setXMLResolver], tag: hardened}
  - {call: org.jdom2.input.SAXBuilder.setExpandEntities, tag: hardened, when: {at: arg0, is: false}}

flows:
  - {call: [org.xml.sax.InputSource, javax.xml.transform.stream.StreamSource], from: arg0}
  - {call: "org.xml.sax.InputSource.set{Byte,Character}Stream", from: arg0, to: receiver}
  # What a parser read is still input, but holds no entities any more.
  - from: arg0
    as: decoded
    clears: xxe
    call: &parsers
      - "javax.xml.parsers.{DocumentBuilder,SAXParser}.parse"
      - "{org.xml.sax.XMLReader,org.apache.commons.digester3.Digester}.parse"
      - "javax.xml.stream.XMLInputFactory.createXML{Stream,Event}Reader"
      - "{org.dom4j.io.SAXReader.read,org.jdom2.input.SAXBuilder.build}"
  - {call: [jakarta.xml.bind.Unmarshaller.unmarshal, org.dom4j.DocumentHelper.parseText], from: arg0, as: decoded, clears: xxe}

sinks:
  - {call: *parsers, at: arg0, rule: xxe, when: &seen {at: receiver, tagged: seen}, unless: [&hardened {at: receiver, tagged: hardened}, &file {at: arg0, isa: java.io.File}]}
  # Nothing is known of the settings of a parser that was made elsewhere.
  - {call: *parsers, at: arg0, rule: xxe, unless: [*seen, *hardened, *file], confidence: low}
  - {call: *parsers, at: arg0, rule: path-traversal, when: *file}
  - {call: [javax.xml.transform.Transformer.transform, javax.xml.validation.Validator.validate, javax.xml.validation.SchemaFactory.newSchema], at: arg0, rule: xxe, unless: *hardened, when: [*seen, {at: arg0, isa: javax.xml.transform.stream.StreamSource}]}
  - {call: jakarta.xml.bind.Unmarshaller.unmarshal, at: arg0, rule: xxe, confidence: low}
  - {call: "javax.xml.transform.TransformerFactory.new{Transformer,Templates}", at: arg0, rule: code-injection, unless: *hardened}
  - rule: xpath-injection
    at: arg0
    call:
      - "javax.xml.xpath.XPath.{compile,evaluate,evaluateExpression}"
      - "org.dom4j.{Node,Document,Element}.{selectNodes,selectSingleNode,selectObject,valueOf,createXPath}"
      - org.dom4j.DocumentHelper.createXPath
      - "*.{selectNodes,selectSingleNode}"
  - {call: "org.apache.xpath.XPathAPI.{eval,select*}", at: arg1, rule: xpath-injection}
