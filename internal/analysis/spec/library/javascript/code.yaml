library: code
language: javascript
imports:
  yaml: [js-yaml]
  yamlParser: [yaml]
  libxml: [libxmljs, libxmljs2]
types:
  mathjs: [mathjs.create]
sinks:
  - {call: ["vm.{runIn*Context,Script,compileFunction,SourceTextModule}", "vm2.{VM,NodeVM}.run", vm2.VMScript, safe-eval, safer-eval, "notevil{,.eval}", "coffeescript.{eval,run}"], at: arg0, rule: code-injection}
  - {call: worker_threads.Worker, at: arg0, rule: code-injection}
  - {call: ["mathjs.{eval,evaluate,compile}", "expr-eval.Parser.{evaluate,parse}", "angular-expressions.compile", jsonata, jexl.eval], at: arg0, rule: code-injection, confidence: medium}
  - {call: "jsonpath.{query,value,nodes,paths}", at: arg1, rule: expression-injection}
  - {call: jsonpath-plus.JSONPath, at: [arg0, arg0.path], rule: expression-injection}
  - {call: ["{node-serialize,serialize-to-js}.{unserialize,deserialize}", funcster.deepDeserialize, cryo.parse], at: arg0, rule: unsafe-deserialization}
  # Since version 4, load builds no functions unless it is given a schema that does.
  - {call: "yaml.{load,loadAll}", at: arg0, rule: unsafe-deserialization, when: {at: last.schema, isa: [yaml.DEFAULT_FULL_SCHEMA, yaml.DEFAULT_SCHEMA.extend]}}
  - {call: "yaml.{load,loadAll}", at: arg0, rule: unsafe-deserialization, confidence: low, unless: {at: last.schema}}
  - {call: "libxml.parseXml{,String,Async}", at: arg0, rule: xxe, when: {at: [arg1.noent, arg1.dtdload, arg1.replaceEntities], is: true}}
  - {call: ["xpath.{select,select1,evaluate,parse,useNamespaces.call}", "libxml.parseXml{,String}.{get,find}", document.evaluate], at: arg0, rule: xpath-injection}
  - {call: ["ldapjs.{createClient,Client}.search", ldapts.Client.search], at: [arg1, arg1.filter], rule: ldap-injection}
  - {call: ldapjs.parseFilter, at: arg0, rule: ldap-injection}
  - {call: ["ioredis{,.Redis}.eval", redis.createClient.eval], at: arg0, rule: code-injection}
flows:
  - {call: ["yaml.{load,safeLoad}", yamlParser.parse, "xml2js.parseStringPromise", fast-xml-parser.XMLParser.parse], from: arg0, as: parsed}
sanitizers:
  - {call: "ldap-escape.{filter,dn}", clears: ldap-injection}
  - {call: [escape-string-regexp, escape-regexp, regexp.escape], as: text, clears: regex-injection}
builtins:
  - {call: "vm.runIn{,New}Context", does: evaluate, with: [arg0, arg1]}
