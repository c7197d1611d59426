library: encoding
language: go
imports:
  json: [encoding/json, github.com/goccy/go-json, github.com/json-iterator/go, github.com/bytedance/sonic, github.com/segmentio/encoding/json]
  xml: [encoding/xml]
  gob: [encoding/gob]
  csv: [encoding/csv]
  yaml: [gopkg.in/yaml, go.yaml.in/yaml, sigs.k8s.io/yaml, github.com/ghodss/yaml, github.com/goccy/go-yaml]
  toml: [github.com/BurntSushi/toml, github.com/pelletier/go-toml]
  proto: [google.golang.org/protobuf/proto, google.golang.org/protobuf/encoding/protojson, github.com/golang/protobuf/proto, github.com/gogo/protobuf/proto]
  base64: [encoding/base64, encoding/base32]
  hex: [encoding/hex]
  ioutil: [io/ioutil]
  gzip: [compress/gzip, compress/zlib, compress/flate, compress/bzip2]
  mapstructure: [github.com/mitchellh/mapstructure, github.com/go-viper/mapstructure]
  schema: [github.com/gorilla/schema, github.com/go-playground/form]
  copier: [github.com/jinzhu/copier]
  gjson: [github.com/tidwall/gjson, github.com/buger/jsonparser]
types:
  json: ["json.Config{CompatibleWithStandardLibrary,Default,Std}"]
  json.Decoder: ["{json,xml,gob,yaml,toml}.NewDecoder"]
  base64.Encoding: ["base64.{Raw,}{Std,URL,Hex}Encoding"]
  schema.Decoder: [schema.NewDecoder]
texts: [json.RawMessage]
flows:
  - {call: ["{json,xml,yaml,toml,proto}.Unmarshal{,Strict,String,FromString}", "mapstructure.{Weak,}Decode", toml.Decode], from: arg0, to: arg1, as: parsed}
  - {call: json.Decoder.Decode, from: receiver, to: arg0, as: parsed}
  - {call: [schema.Decoder.Decode, "copier.Copy*"], from: arg1, to: arg0}
  - call: ["{json,xml,gob,yaml,toml}.NewDecoder", "{csv,gzip}.NewReader", "bufio.New{Reader*,Scanner}", "{io,ioutil}.{ReadAll,NopCloser,LimitReader,TeeReader}", "gjson.{Get,Parse}*", json.RawMessage]
    from: arg0
  - {call: "io.Copy{,N,Buffer}", from: arg1, to: arg0, when: {at: arg0, isa: strings.Builder}}
  - {call: "io.Read{Full,AtLeast}", from: arg0, to: arg1}
  - {call: "*.Read", from: receiver, to: arg0}
  - {call: [base64.Encoding.DecodeString, hex.DecodeString], from: arg0, as: decoded}
  - {call: base64.NewDecoder, from: arg1, as: decoded}
  - {call: "{yaml,toml,proto}.Marshal", as: text}
  # Both encoders write <, > and & as escapes.
  - {call: ["{json,xml}.Marshal{,Indent,ToString}", "*.Marshal{,JSON}"], from: arg0, as: text, clears: xss}
neutral: ["hex.{Encode*,Dump}", "base64.Encoding.Encode*", json.Valid, "io.Copy*"]
