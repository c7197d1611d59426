library: deserialization
language: python
types:
  pickle: [cPickle, _pickle, dill, cloudpickle, six.moves.cPickle]
sinks:
  - {call: "{pickle.{load,loads,Unpickler},marshal.{load,loads},jsonpickle.{decode,loads},joblib.load,pandas.read_pickle}", at: &data [arg0, "kw:stream", "kw:f", "kw:file"], rule: unsafe-deserialization}
  - {call: "yaml.unsafe_load{,_all}", at: *data, rule: unsafe-deserialization}
  - call: "yaml.load{,_all}"
    at: *data
    rule: unsafe-deserialization
    when: {at: &loader [arg1, "kw:Loader"], isa: "yaml.{,loader.}{C,}{Unsafe,}Loader"}
  - {call: "yaml.load{,_all}", at: *data, rule: unsafe-deserialization, unless: {at: *loader}}
  - {call: torch.load, at: *data, rule: unsafe-deserialization, confidence: medium, unless: {at: "kw:weights_only", is: true}}
  - {call: numpy.load, at: *data, rule: unsafe-deserialization, when: {at: "kw:allow_pickle", is: true}}
  - {call: "{pandas.eval,numexpr.evaluate,pandas.{DataFrame,read_*}.{eval,query}}", at: [arg0, "kw:expr"], rule: expression-injection}
  - {call: "sympy.{sympify,parse_expr,parsing.sympy_parser.parse_expr}", at: arg0, rule: code-injection}
  - {call: "ruamel.yaml.YAML.load{,_all}", at: *data, rule: unsafe-deserialization, when: {at: receiver, tagged: unsafe}}
  - {call: "{redis.{,Strict}Redis{,.from_url},redis.from_url}.eval", at: arg0, rule: code-injection}
flows:
  - {call: ["yaml.{,safe_,full_}load{,_all}", "ruamel.yaml.YAML.load{,_all}"], from: *data, as: parsed}
  - {call: "msgpack.{unpackb,loads}", from: arg0, as: parsed}
tags:
  - {call: ruamel.yaml.YAML, on: return, tag: unsafe, when: {at: "kw:typ", is: unsafe}}
