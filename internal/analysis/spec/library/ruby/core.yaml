library: core
language: ruby
scalars: [Integer, Float, Numeric, BigDecimal, TrueClass, FalseClass, Date, Time, DateTime]
texts: [String]
types:
  # A hash of input is no string, so it cannot be an SQL fragment or a URL.
  Hash: ["*.{to_h,to_hash,slice,merge,merge!,reverse_merge,deep_merge,except,without,symbolize_keys,stringify_keys,deep_symbolize_keys,with_indifferent_access,transform_values,transform_keys,compact_blank}"]
  Regexp: ["<regex>", Regexp.compile]
  YAML: [Psych]
  StringIO: [StringIO.open]
neutral:
  - '*.*\?'
  - "{puts,print,p,pp,warn,sleep,logger,binding,caller,ENV.*,SecureRandom.*,{Time,Time.zone,Date,DateTime,Math,Logger}.*}"
  - "*.{send,public_send,debug,info,warn,error,fatal,log,class,hash,object_id,bytesize,strftime,iso8601,hexdigest,digest,base64digest}"
  - "*.{find*,lookup*,count*,create,create!,update,update!,save,save!,destroy*,search*,paginate,page,per,all,by_*,for_*,with_*,close,errors}"
sinks:
  - {call: "*", at: args, form: backtracking, rule: resource-exhaustion}
  - {call: "{eval,Kernel.eval,binding.eval,TOPLEVEL_BINDING.eval,RubyVM.InstructionSequence.compile,*.{instance,class,module}_eval}", at: arg0, rule: code-injection}
  # Input that picks a whole method or class. With fixed text around it, it picks among a few.
  - {call: &send "{*,Object,Kernel}.{send,public_send,__send__,try,try!,method,public_method}", at: arg0, rule: code-injection, severity: high, when: [&whole {at: arg0, matches: '^\x00+$'}, {at: arg1}]}
  # With no arguments, the attacker picks a method but cannot hand it code.
  - {call: *send, at: arg0, rule: code-injection, severity: medium, when: *whole, unless: {at: arg1}}
  - {call: "{*,Object,Kernel,Module}.const_get", at: arg0, rule: code-injection, severity: medium, when: *whole}
  - {call: "{load,require,require_relative,Kernel.{load,require}}", at: arg0, rule: path-traversal, when: {at: arg0, matches: '[^\x00]'}}
  - {call: "{<regex>,Regexp,Regexp.compile}", at: arg0, rule: regex-injection}
  - {call: "{Marshal.{load,restore},YAML.{unsafe_load,load_stream,load_documents},Oj.object_load,Ox.parse_obj,JSON.unsafe_load}", at: arg0, rule: unsafe-deserialization}
  # These are safe by default only in recent versions.
  - {call: "{YAML.load,Oj.load}", at: arg0, rule: unsafe-deserialization, confidence: medium, unless: {at: ["kw:permitted_classes", "kw:safe", "kw:mode"]}}
  - {call: "JSON.{load,parse}", at: arg0, rule: unsafe-deserialization, when: {at: "kw:create_additions", is: true}}
  - {call: "{ERB,Erubi.Engine,Erubis.Eruby,Haml.Engine,Liquid.Template.parse}", at: arg0, rule: template-injection}
flows:
  - {call: "{JSON.{parse,parse!,load},YAML.{safe_load,load},Oj.{load,safe_load},MultiJson.load,ActiveSupport.JSON.decode,CSV.parse}", from: arg0, as: parsed}
  - {call: "{Base64.*decode64,CGI.unescape*,URI.{decode*,unescape},Rack.Utils.{unescape*,parse_*query},Zlib.{inflate,Inflate.inflate}}", from: arg0, as: decoded}
  - {call: "*.{to_h,to_hash,to_a,except,without,symbolize_keys,stringify_keys,deep_symbolize_keys,with_indifferent_access,compact,compact_blank,presence,itself,reject,delete_if,sort_by,force_encoding,encode,scrub,b}", from: receiver, as: same}
  - {call: "*.{tap,each_with_index,with_index}", from: receiver, as: same, unless: {at: "kw:<block>"}}
  - {call: "*.{chop,squish,truncate,delete_prefix,delete_suffix,ljust,rjust,center,inspect,scan,-,flatten,transform_values,transform_keys}", from: receiver}
  - {call: "*.{[],slice,first,last,take,drop,values_at,group_by}", from: receiver}
  - {call: "{StringIO,StringIO.open,Array,Array.wrap,OpenStruct,Set}", from: args}
  # These drop everything but a few plain characters.
  - {call: "*.{delete,tr}", from: receiver, clears: all, when: &plain {at: arg0, matches: '^\^(0-9|a-z|A-Z|\w)+$'}}
  - {call: "*.tr", from: receiver, unless: *plain}
  - {call: "Hash.{select,filter}", from: receiver, as: same}
  - {call: "*.&", from: arg0, when: {at: receiver, tainted: true}, unless: {at: arg0, tainted: true}}
  - {call: "*.&", from: receiver, when: {at: arg0, tainted: true}, as: same}
sanitizers:
  - {call: "{CGI.{escapeHTML,escape_html},ERB.Util.{h,html_escape*},Rack.Utils.escape_html,h,html_escape*,escape_html,escape_once}", from: arg0, escapes: html}
  - {call: "{CGI.{escape,escapeURIComponent},ERB.Util.{u,url_encode},URI.encode_{www_form*,uri_component},Rack.Utils.{escape,build_*query},url_encode}", from: arg0, escapes: url}
  - {call: "*.to_query", from: receiver, escapes: url}
  - {call: "Regexp.{escape,quote,union}", from: args, clears: regex-injection}
  - {call: "Base64.*encode64", from: arg0, escapes: all}
  - {call: "*.parameterize", from: receiver, clears: all}
  - {call: "*.to_json", from: receiver, as: text, clears: xss}
  - {call: "JSON.{generate,dump,pretty_generate}", from: arg0, as: text, clears: xss}
guards:
  - {call: "{Integer,Float}", at: arg0, accepts: returning, clears: all, unless: {at: "kw:exception"}}
  - {call: IPAddr, at: arg0, accepts: returning, clears: [sql-injection, command-injection, argument-injection, path-traversal, xss]}
builtins:
  - {call: "*.{to_s,to_str,to_sym,intern}", does: text, with: receiver}
  - {call: String, does: text, with: arg0}
  - {call: "*.{id,*_id,to_i,to_f,to_d,to_r,round,floor,ceil,abs,ord,to_date,to_time,to_datetime,in_time_zone}", does: number, with: receiver}
  - {call: "{Integer,Float,BigDecimal,Rational}", does: number, with: arg0}
  - {call: "*.{length,size,present?}", does: length, with: receiver}
  - {call: "{format,sprintf,Kernel.{format,sprintf}}", does: format, with: args}
  - {call: "*.%", does: format}
  - {call: "*.join", does: join, with: [receiver, arg0]}
  - {call: "*.split", does: split}
  - {call: "*.{[],slice,scan}", does: regex-search, with: [arg0, receiver], when: {at: arg0, isa: Regexp}}
  - {call: "*.downcase", does: lower}
  - {call: "*.upcase", does: upper}
  - {call: "*.{strip,lstrip,rstrip,chomp,capitalize,titleize,humanize,underscore,camelize,camelcase,classify,pluralize,singularize}", does: trim} # the shape stays, and the exact text does not
  - {call: "*.gsub", does: replace, with: [receiver, arg0, arg1, "kw:<block>"]}
  - {call: "*.sub", does: replace-first, with: [receiver, arg0, arg1, "kw:<block>"]}
  - {call: "*.start_with?", does: starts-with}
  - {call: "*.end_with?", does: ends-with}
  - {call: "*.{include?,member?,key?,has_key?,cover?}", does: contains}
  - {call: "*.in?", does: contains, with: [arg0, receiver]}
  - {call: "*.index", does: index-of, when: {at: arg0}}
  - {call: "*.rindex", does: last-index-of, when: {at: arg0}}
  - {call: "*.{eql?,equal?,casecmp?}", does: equals}
  - {call: "{Rack.Utils,ActiveSupport.SecurityUtils,OpenSSL}.secure_compare", does: equals, with: [arg0, arg1]}
  - {call: "{<regex>,Regexp,Regexp.compile}", does: regex, with: arg0}
  - {call: "*.{match,match?}", does: regex-search, with: [arg0, receiver], when: {at: receiver, tainted: true}}
  - {call: "*.{match,match?,===}", does: regex-search, with: [receiver, arg0]}
  - {call: "*.{dup,clone,deep_dup,to_set,sort,uniq,reverse}", does: copy, with: receiver}
  - {call: "*.keys", does: keys}
  - {call: "*.values", does: values}
  - {call: "*.{merge,merge!,reverse_merge,reverse_merge!,deep_merge,deep_merge!}", does: merge, with: [receiver, "arg0.."]}
  - {call: "*.{<<,push,append,add}", does: append}
  - {call: "*.concat", does: append, when: {at: receiver, matches: '^[^\x00]|^$'}}
  - {call: "*.concat", does: extend}
  - {call: "*.{unshift,prepend,insert}", does: insert, with: [receiver, last]}
  - {call: "*.store", does: put}
  - {call: "*.delete", does: remove, when: {at: arg0}, unless: *plain}
  - {call: "*.pop", does: pop}
  - {call: "*.shift", does: shift}
  - {call: "*.clear", does: clear}
  - {call: "*.fetch", does: get}
  - {call: "*.dig", does: get, with: [receiver, arg0], unless: {at: arg1}}
  - {call: "*.{first,last,sample,min,max}", does: element, with: receiver, unless: {at: arg0}}
  - {call: "*.{each,each_pair,each_value,each_line,reverse_each,each_with_index,find_each}", does: each, with: &walk [receiver, &block "kw:<block>"], when: &given {at: *block}}
  - {call: "*.{map,collect,flat_map,filter_map}", does: map, with: *walk, when: *given}
  - {call: "*.{select,filter,find_all}", does: filter, with: *walk, when: *given}
  - {call: "*.{find,detect}", does: find, with: *walk, when: *given}
  - {call: "*.any?", does: some, with: *walk, when: *given}
  - {call: "*.all?", does: every, with: *walk, when: *given}
  - {call: "*.{inject,reduce}", does: reduce, with: [receiver, *block, arg0], when: *given}
  - {call: "*.{then,yield_self}", does: then, with: *walk, when: *given}
  - {call: "*.call", does: call}
  - {call: "{Proc,Thread,Thread.start}", does: call, with: [*block, "arg0.."], when: *given}
  - {call: "{exit,exit!,abort}", does: exit}
