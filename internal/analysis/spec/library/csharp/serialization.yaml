library: .NET serializers
language: csharp

imports:
  Newtonsoft.Json: [global]
  System.Text.Json: [global]

types:
  System.Runtime.Serialization.IFormatter:
    - "System.Runtime.Serialization.{Formatters.Binary.BinaryFormatter,Formatters.Soap.SoapFormatter,NetDataContractSerializer}"
    - "System.Web.UI.{Los,ObjectState}Formatter"

tags:
  - set: "Newtonsoft.Json.JsonSerializer{,Settings}.TypeNameHandling"
    tag: named-types
    when: {at: value, isa: "Newtonsoft.Json.TypeNameHandling.{All,Auto,Objects,Arrays}"}
  - {set: "Newtonsoft.Json.JsonSerializer{,Settings}.SerializationBinder", tag: bound}
  - {call: System.Web.Script.Serialization.JavaScriptSerializer, on: return, tag: named-types, when: {at: arg0, isa: System.Web.Script.Serialization.SimpleTypeResolver}}

flows:
  - from: arg0
    as: decoded
    call:
      - "System.Text.Json.{JsonSerializer.Deserialize*,JsonDocument.Parse*,Nodes.JsonNode.Parse*}"
      - "Newtonsoft.Json.{JsonConvert.Deserialize*,JsonSerializer.Deserialize,JsonTextReader,Linq.JObject.Parse,Linq.JArray.Parse,Linq.JToken.Parse}"
      - "System.{Xml.Serialization.XmlSerializer,Web.Script.Serialization.JavaScriptSerializer,Runtime.Serialization.IFormatter}.Deserialize*"
      - "System.Runtime.Serialization.{,Json.}DataContract*Serializer.ReadObject"
  - {call: "{*,AutoMapper.IMapper}.Map", from: arg0}
  # The program chose the types in what it wrote itself.
  - {call: System.Runtime.Serialization.IFormatter.Serialize, from: arg1, to: arg0, clears: unsafe-deserialization}
  - {call: [Newtonsoft.Json.JsonConvert.SerializeObject, System.Text.Json.JsonSerializer.SerializeToUtf8Bytes], from: arg0, clears: unsafe-deserialization}

sanitizers:
  # Its default encoder escapes the characters that HTML treats specially.
  - {call: System.Text.Json.JsonSerializer.Serialize, from: arg0, escapes: html}

sinks:
  - rule: unsafe-deserialization
    at: arg0
    call:
      - "System.Runtime.Serialization.IFormatter.{Deserialize,UnsafeDeserialize,ReadObject}"
      - "System.{Windows.Markup.XamlReader,Xaml.XamlServices}.{Load,Parse}"
      - "{MessagePack.MessagePackSerializer.Typeless.Deserialize,fastJSON.JSON.ToObject}"
  - {call: "Newtonsoft.Json.JsonConvert.{Deserialize,Populate}Object", at: arg0, rule: unsafe-deserialization, when: {at: args, tagged: named-types}, unless: {at: args, tagged: bound}}
  - call: "{Newtonsoft.Json.JsonSerializer,System.Web.Script.Serialization.JavaScriptSerializer}.Deserialize*"
    at: arg0
    rule: unsafe-deserialization
    when: {at: receiver, tagged: named-types}
    unless: {at: receiver, tagged: bound}
  # Input chooses the type to read.
  - {call: "System.{Xml.Serialization.Xml,Runtime.Serialization.DataContract,Runtime.Serialization.Json.DataContractJson}Serializer", at: arg0, rule: unsafe-deserialization}
