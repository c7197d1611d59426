library: Java serialization
language: java

types:
  com.fasterxml.jackson.databind.ObjectMapper:
    - "com.fasterxml.jackson.databind.{ObjectReader,ObjectWriter,json.JsonMapper}"
    - "com.fasterxml.jackson.databind.ObjectMapper.{reader*,writer*,configure,enable,disable,register*}"
  com.google.gson.Gson: com.google.gson.GsonBuilder.create
  com.alibaba.fastjson.JSON: ["com.alibaba.fastjson.JSON{Object,Array}", "com.alibaba.fastjson2.JSON{,Object,Array}"]

tags:
  - {call: "com.fasterxml.jackson.databind.ObjectMapper.enableDefaultTyping*", tag: any-class}
  - {call: java.io.ObjectInputStream.setObjectInputFilter, tag: restricted}
  - {call: "com.thoughtworks.xstream.XStream.{allowType*,setupDefaultSecurity,addPermission}", tag: restricted, unless: {at: arg0, isa: com.thoughtworks.xstream.security.AnyTypePermission.ANY}}
  - {call: org.yaml.snakeyaml.Yaml, on: return, tag: restricted, when: {at: arg0, isa: org.yaml.snakeyaml.constructor.SafeConstructor}}
  - {call: "com.esotericsoftware.kryo.Kryo.setRegistrationRequired", tag: any-class, when: {at: arg0, is: false}}

flows:
  - {call: [java.io.ObjectInputStream, java.beans.XMLDecoder, "com.caucho.hessian.io.Hessian{,2}Input", com.esotericsoftware.kryo.io.Input], from: arg0}
  - from: arg0
    as: decoded
    call:
      - "com.fasterxml.jackson.databind.ObjectMapper.{readValue,readTree,convertValue,treeToValue,valueToTree}"
      - "com.google.gson.{Gson.fromJson,JsonParser.parse*}"
      - "com.alibaba.fastjson.JSON.{parse*,toJavaObject}"
      - "org.json.JSON{Object,Array,Tokener}"
      - "{net.sf.json.JSON{Object,Array}.fromObject,org.json.simple.parser.JSONParser.parse,cn.hutool.json.JSONUtil.{parse*,toBean,toList}}"
      - "org.yaml.snakeyaml.Yaml.load*"
  - {call: ["com.fasterxml.jackson.databind.ObjectMapper.writeValueAs*", com.alibaba.fastjson.JSON.toJSONString], from: arg0, as: text, clears: nosql-injection}
  - {call: com.google.gson.Gson.toJson, from: arg0, as: text, clears: [xss, nosql-injection]}

sinks:
  - {call: "java.io.ObjectInputStream.read{Object,Unshared}", at: receiver, rule: unsafe-deserialization, unless: [&restricted {at: receiver, tagged: restricted}, &picky {at: receiver.resolveClass}]}
  - {call: "java.io.ObjectInputStream.read{Object,Unshared}", at: receiver, rule: unsafe-deserialization, when: *picky, confidence: low}
  - {call: "{java.beans.XMLDecoder,com.caucho.hessian.io.Hessian{,2}Input}.readObject", at: receiver, rule: unsafe-deserialization}
  - {call: "{org.apache.commons.lang{,3}.SerializationUtils,cn.hutool.core.util.{Object,Serialize}Util}.deserialize", at: arg0, rule: unsafe-deserialization}
  # Recent releases of these two are safe by default.
  - {call: ["com.thoughtworks.xstream.XStream.{fromXML,unmarshal}", "org.yaml.snakeyaml.Yaml.load{,All,As}"], at: arg0, rule: unsafe-deserialization, unless: *restricted, confidence: medium}
  - {call: [com.fasterxml.jackson.databind.ObjectMapper.readValue, "com.esotericsoftware.kryo.Kryo.read{ClassAndObject,Object}"], at: arg0, rule: unsafe-deserialization, when: {at: receiver, tagged: any-class}}
  - {call: "com.alibaba.fastjson.JSON.parse{,Object}", at: arg0, rule: unsafe-deserialization, when: {at: arg1.., isa: "com.alibaba.{fastjson.parser,fastjson2.JSONReader}.Feature.SupportAutoType"}}
