library: core
language: go
imports:
  utf8: [unicode/utf8]
  errors: [errors, github.com/pkg/errors, github.com/cockroachdb/errors, github.com/go-errors/errors, github.com/juju/errors, emperror.dev/errors, golang.org/x/xerrors]
  slices: [slices, golang.org/x/exp/slices]
  maps: [maps, golang.org/x/exp/maps]
  log: [log, log/slog, github.com/sirupsen/logrus, github.com/golang/glog, k8s.io/klog]
  uuid: [github.com/google/uuid, github.com/gofrs/uuid, github.com/satori/go.uuid, github.com/oklog/ulid, github.com/rs/xid, github.com/segmentio/ksuid]
  lo: [github.com/samber/lo]
  cast: [github.com/spf13/cast]
  sets: [k8s.io/apimachinery/pkg/util/sets, github.com/deckarep/golang-set]
  netip: [net/netip]
  errgroup: [golang.org/x/sync/errgroup]
  govalidator: [github.com/asaskevich/govalidator]
  regexp: [regexp, github.com/grafana/regexp, github.com/wasilibs/go-re2]
  regexp2: [github.com/dlclark/regexp2]
  validator: [github.com/go-playground/validator]
# byte and rune are left out, since text is often rebuilt from them.
# The front end gives the type #validated to a field whose tag allows only harmless text.
scalars: ["#validated", bool, "{int,uint}{,8,16,32,64}", uintptr, "float{32,64}", "time.{Time,Duration,Month}", "uuid.{UUID,ULID,ID,KSUID}", netip.Prefix]
texts: [string]
injected: [context.Context]
types:
  strings.Builder: [bytes.Buffer, "bytes.NewBuffer{,String}"]
  regexp.Regexp: ["regexp.{Must,}Compile{,POSIX}"]
builtins:
  # The front end writes a send, a slice expression and *p = v as these members.
  - {call: "*.#send", does: append}
  - {call: "*.#slice", does: substring}
  - {call: "*.#store", does: merge}
  - {call: string, does: text, with: arg0}
  - {call: [len, cap, "utf8.RuneCount{,InString}"], does: length, with: arg0}
  - {call: copy, does: extend, with: [arg0, arg1]}
  - {call: delete, does: remove, with: [arg0, arg1]}
  - {call: fmt.Sprintf, does: format, with: arg0..}
  - {call: "fmt.Sprint{,ln}", does: concat, with: arg0..}
  - {call: fmt.Fprintf, does: build-format, with: arg0.., when: {at: arg0, isa: strings.Builder}}
  - {call: ["fmt.Fprint{,ln}", io.WriteString], does: build, with: arg0.., when: {at: arg0, isa: strings.Builder}}
  - {call: "strings.Builder.{Write,WriteString,WriteByte,WriteRune,ReadFrom}", does: build}
  - {call: "strings.Builder.{String,Bytes}", does: text, with: receiver}
  - {call: "{strings,bytes}.Join", does: join, with: [arg0, arg1]}
  - {call: "{strings,bytes}.Split{,N,After,AfterN,Seq}", does: split, with: [arg0, arg1]}
  - {call: "{strings,bytes}.ToLower", does: lower, with: arg0}
  - {call: "{strings,bytes}.ToUpper", does: upper, with: arg0}
  - {call: "{strings,bytes}.TrimSpace", does: trim, with: arg0}
  - {call: "{strings,bytes}.ReplaceAll", does: replace, with: [arg0, arg1, arg2]}
  - {call: "{strings,bytes}.Replace", does: replace, with: [arg0, arg1, arg2], when: {at: arg3, is: -1}}
  - {call: ["{strings,bytes}.Equal{,Fold}"], does: equals, with: [arg0, arg1]}
  - {call: ["{strings,bytes}.Contains{,Rune}", "{slices,lo}.Contains"], does: contains, with: [arg0, arg1]}
  - {call: ["{strings,bytes}.{,Last}Index{,Byte,Rune}", slices.Index, lo.IndexOf], does: index-of, with: [arg0, arg1]}
  - {call: "{strings,bytes}.HasPrefix", does: starts-with, with: [arg0, arg1]}
  - {call: "{strings,bytes}.HasSuffix", does: ends-with, with: [arg0, arg1]}
  - {call: ["strconv.{Atoi,Itoa,Parse{Int,Uint,Float,Bool},Format{Int,Uint,Float,Bool}}", "cast.To{Int,Uint,Float,Bool}*"], does: number, with: arg0}
  - {call: ["{slices,maps,bytes}.Clone", "slices.{Collect,Sorted,Values,Compact,Clip,Delete,DeleteFunc}", lo.Uniq], does: copy, with: arg0}
  - {call: "{maps,lo}.Keys", does: keys, with: arg0}
  - {call: "{maps,lo}.Values", does: values, with: arg0}
  - {call: maps.Copy, does: merge, with: [arg0, arg1]}
  - {call: lo.Map, does: map, with: [arg0, arg1]}
  - {call: lo.Filter, does: filter, with: [arg0, arg1]}
  - {call: lo.ForEach, does: each, with: [arg0, arg1]}
  - {call: [slices.ContainsFunc, "lo.{ContainsBy,SomeBy}"], does: some, with: [arg0, arg1]}
  - {call: lo.EveryBy, does: every, with: [arg0, arg1]}
  - {call: "sets.New{,String,Set}", does: list, with: arg0..}
  - {call: ["*.Has", "sets.{String,Set}.{Has,Contains}"], does: contains}
  - {call: sync.Map.Store, does: put}
  - {call: sync.Map.Load, does: get}
  - {call: ["sync.Once.Do", sync.WaitGroup.Go, "errgroup.{Group,WithContext}.Go"], does: call, with: arg0}
  - {call: "regexp.{Must,}Compile{,POSIX}", does: regex, with: arg0}
  - {call: ["*.MatchString", "regexp.Regexp.Match{,String}"], does: regex-search}
  - {call: "regexp.Match{,String}", does: regex-search, with: [arg0, arg1]}
  - {call: ["*.ReplaceAll{,Literal}String", "regexp.Regexp.ReplaceAll{,Literal}{,String}"], does: replace-regex, with: [arg0, receiver, arg1]}
  - {call: ["errors.{New,Errorf,Newf}", fmt.Errorf], does: error, with: arg0..}
  - {call: [os.Exit, runtime.Goexit, "log.{Fatal,Panic}{,f,ln}"], does: exit}
flows:
  - call: ["{strings,bytes}.{Trim,TrimLeft,TrimRight,Trim*Func,TrimPrefix,TrimSuffix,Title,ToTitle,ToValidUTF8,Repeat,Fields*,Cut*,Runes}", strings.Clone, "cast.ToString*"]
    from: arg0
    as: text
  - {call: "{strings,bytes}.Cut", from: arg0, to: return.1, as: text}
  - {call: "{strings,bytes}.Replace", from: [arg0, arg2], as: text}
  - {call: "{strings,bytes}.Map", from: arg1, as: text}
  - {call: ["strings.{NewReplacer,Replacer}.Replace", "strconv.Quote*", "*.Find{,All}String{,Submatch}", "regexp.Regexp.{Find{,All}{,String}{,Submatch},Split,ReplaceAll*Func}"], from: arg0, as: text}
  - {call: strconv.Unquote, as: decoded}
  - {call: ["bytes.NewBuffer{,String}", "{strings,bytes}.NewReader", "lo.{ToPtr,FromPtr,Must}"], from: arg0, as: same}
  - {call: ["fmt.Append*", cmp.Or, "slices.{Concat,Insert}", min, max]}
  - {call: "fmt.Sscan{,f,ln}", from: arg0, to: arg1..}
  - {call: regexp.QuoteMeta, clears: regex-injection}
  - {call: "errors.{Wrap,Wrapf,WithMessage,WithMessagef,WithStack,Join}", from: args}
guards:
  - {call: ["strconv.{Atoi,Parse{Int,Uint,Float,Bool}}", "uuid.{Parse,FromString,Validate}", netip.ParsePrefix, net.ParseCIDR], at: arg0, clears: &injections [sql-injection, nosql-injection, command-injection, argument-injection, code-injection, template-injection, expression-injection, ldap-injection, xpath-injection, header-injection, path-traversal, xss], accepts: "false"}
  - {call: "time.Parse{,InLocation}", at: arg1, clears: *injections, accepts: "false"}
  - {call: [net.ParseIP, "govalidator.Is{Alpha*,Numeric,Int,Float,UUID*,Hexadecimal,IP*,DNSName}"], at: arg0, clears: *injections}
  - {call: "validator.{New,Validate}.Var", at: arg0, clears: *injections, accepts: "false", when: {at: arg1, matches: '(^|,)(oneof=[^|,]*|alpha|alphanum|numeric|number|hexadecimal|uuid4?|ip|ipv4|hostname)(,|$)'}}
  - {call: "unicode.Is{Letter,Digit,Number,Lower,Upper}", at: arg0, clears: *injections}
  - {call: strings.ContainsAny, at: arg0, clears: path-traversal, accepts: "false", when: {at: arg1, matches: /}}
  - call: strings.ContainsAny
    at: arg0
    clears: command-injection
    accepts: "false"
    when: [{at: arg1, matches: ;}, {at: arg1, matches: "&"}, {at: arg1, matches: '\|'}, {at: arg1, matches: '\$'}, {at: arg1, matches: "`"}, {at: arg1, matches: '\n'}]
  # The zone of an IPv6 address, after "%", may be any text.
  - {call: netip.ParseAddr, at: arg0, clears: argument-injection, accepts: "false"}
  - {call: "{net.IP,netip.Addr,*}.Is{Private,Loopback}", at: receiver, clears: ssrf, accepts: "false"}
sinks:
  # Package regexp runs in linear time, so only a backtracking engine is at risk.
  - {call: "regexp2.{Must,}Compile", at: arg0, rule: regex-injection}
  # These need the text to look like SQL, since the receiver is unknown.
  - {call: "*.{Query,QueryRow,Exec,Prepare,Raw,Queryx,QueryRowx,MustExec}", at: arg0, rule: sql-injection, when: {at: arg0, matches: &sql '(?is)^\s*(select\b.+\bfrom|insert\s+into|update\b.+\bset|delete\s+from|with\b.+\bselect|grant\b.+\bon|(drop|create|alter|truncate)\s+(table|database|user|schema))\b'}}
  - {call: "*.{Query,QueryRow,Exec,Prepare,Queryx,QueryRowx,Select}{,Context}", at: arg1, rule: sql-injection, when: {at: arg1, matches: *sql}, unless: {at: arg0, matches: *sql}}
  - {call: "*.{Where,Having}", at: arg0, rule: sql-injection, when: {at: arg0, matches: '(?i)(=|\blike|\bin)\s*[(''"%]*\x00'}}
  - {call: "*.{Order,OrderBy}", at: arg0, rule: sql-injection, when: {at: arg0, matches: '(?i)\x00 +(asc|desc|\x00)'}}
neutral:
  - "{log,time,uuid,math,unicode,sort,sync,runtime}.*"
  - "netip.{*Prefix*,AddrFrom*,*AddrPort*}"
  - "{print,println,close,clear,recover}"
  - "fmt.{Print,Fprint}*"
  - "errors.{Is,As}"
  - "net.{ParseCIDR,Lookup{Addr,CNAME,MX,NS,Port,SRV,TXT}}"
  - "{strings,bytes,slices}.{Count,Compare,Index*,LastIndex*,Sort*,Equal*,ContainsAny,ContainsFunc}"
  - "utf8.{Valid*,RuneLen}"
  - "reflect.{DeepEqual,TypeOf}"
  - "context.*"
  - "strings.Builder.{Len,Cap,Grow,Reset}"
  - "*.{Debug,Info,Warn,Warning,Trace,Print,Log}{,f,w,ln,Context}"
  - "*.{Encode*,Encrypt*,Compress*,Hash*,Sum*,Sign*}"
  - "*.{Is*,Exists*,Contains*,Equal*,Valid*,Len,Count*,Close,Lock,Unlock}"
  - "*.{Find*,First*,List*,Load*,Fetch*,Lookup*,Search*,Query*,Select*,Get,GetBy*,GetAll*,Create*,Update*,Delete*,Insert*,Save*,Start,With{Field,Fields,Error,Context,LabelValues}}"
  - "log.*.{Error,Fatal,Panic}{,f,ln}"
  - "sync.*.{Add,Done,Wait}"
  - "*.AddDate"
