library: System.Xml
language: csharp

imports:
  System.Xml: [global]
  System.Xml.Linq: [global]
  System.Xml.XPath: [global]

types:
  System.Xml.XmlNode: ["System.Xml.Xml{Document,Element}", System.Xml.XmlDocument.DocumentElement, System.Xml.XmlNode.SelectSingleNode]
  System.Xml.XPath.XPathNavigator: "{*,System.Xml.XmlNode,System.Xml.XPath.XPathDocument}.CreateNavigator"
  System.Xml.XmlReader: [System.Xml.XmlTextReader, System.Xml.XmlReader.Create]

tags:
  # Since .NET Framework 4.5.2, nothing is fetched unless a resolver is given.
  - {set: "System.Xml.Xml{Document,ReaderSettings}.XmlResolver", tag: resolves, when: &resolver {at: value, isa: System.Xml.XmlUrlResolver}}
  - {set: System.Xml.XmlReaderSettings.DtdProcessing, tag: dtd, when: &parse {at: value, isa: System.Xml.DtdProcessing.Parse}}
  - {set: System.Xml.XmlReaderSettings.ProhibitDtd, tag: dtd, when: {at: value, is: false}}

flows:
  - {call: ["System.Xml.{XmlReader.Create,XmlTextReader,XPath.XPathDocument}"], from: arg0}
  - {call: "System.Xml.Linq.X{Document,Element}.{Parse,Load,LoadAsync}", from: arg0, as: decoded, clears: xxe}
  - {call: "System.Xml.XmlDocument.Load{,Xml}", from: arg0, to: receiver, as: decoded, clears: xxe}

sinks:
  - {call: "System.Xml.XmlDocument.Load{,Xml}", at: arg0, rule: xxe, when: {at: receiver, tagged: resolves}}
  - {call: System.Xml.XmlReader.Create, at: arg0, rule: xxe, when: [{at: arg1, tagged: resolves}, {at: arg1, tagged: dtd}]}
  - {set: System.Xml.XmlTextReader.XmlResolver, at: receiver, rule: xxe, when: *resolver}
  - {set: System.Xml.XmlTextReader.DtdProcessing, at: receiver, rule: xxe, when: *parse, confidence: low}
  - rule: path-traversal
    at: arg0
    when: {at: arg0, matches: '^[^<]*[/\\][^<]*$'}
    call: ["System.Xml.{XmlDocument,Linq.XDocument,Linq.XElement}.{Load,Save}", "System.Xml.{XmlReader.Create,XmlWriter.Create,XmlTextReader,XPath.XPathDocument}"]
  - {call: "System.Xml.Xsl.Xsl{,Compiled}Transform.Load", at: arg0, rule: code-injection, confidence: medium}
  - rule: xpath-injection
    at: arg0
    call:
      - "{*,System.Xml.XmlNode}.{SelectNodes,SelectSingleNode}"
      - "System.Xml.XPath.XPathNavigator.{Select,SelectSingleNode,Evaluate,Compile,Matches}"
      - System.Xml.XPath.XPathExpression.Compile
      - "{*,System.Xml.Linq.XDocument,System.Xml.Linq.XElement}.XPath{SelectElement,SelectElements,Evaluate}"
