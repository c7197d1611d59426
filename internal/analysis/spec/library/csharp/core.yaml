library: .NET
language: csharp

# Every file sees the module "global", since a global or implicit using may be anywhere.
imports:
  System: [global]
  System.Collections: [global]
  System.Collections.Concurrent: [global]
  System.Collections.Generic: [global]
  System.Linq: [global]
  System.Text: [global]
  System.Text.RegularExpressions: [global]
  System.Threading: [global]
  System.Threading.Tasks: [global]

scalars:
  - "System.{Boolean,Int16,Int32,Int64,UInt16,UInt32,UInt64,Single,Double,Decimal,Enum,Guid,Version}"
  - "System.{DateTime,DateTimeOffset,DateOnly,TimeOnly,TimeSpan,Numerics.BigInteger,Threading.CancellationToken}"
texts: ["System.{String,Char,Byte}", Microsoft.Extensions.Primitives.StringValues]
constants: {System.Environment.NewLine: "\n"}

types:
  System.Text.StringBuilder: ["System.Text.StringBuilder.{Append*,Insert}", System.IO.StringWriter]
  System.Text.Encoding: ["System.Text.Encoding.{UTF8,UTF32,ASCII,Unicode,Latin1,Default,GetEncoding}", "System.Text.{UTF8,ASCII,Unicode}Encoding"]

sources:
  - {at: "*.StackTrace", holds: stack-trace}

builtins:
  - {call: "*.{ToString,AsSpan,AsMemory}", does: text, with: receiver}
  - {call: ["System.{String,Convert.ToString,String.Copy,String.Intern,FormattableString.Invariant}"], does: text, with: arg0}
  - does: number
    with: arg0
    call: ["System.Convert.To{Boolean,Byte,Int*,UInt*,Single,Double,Decimal,DateTime}", "*.{Get,To,Read}{Int16,Int32,Int64,Double,Decimal,Boolean,Guid,DateTime}"]
  - {call: "{*,System.String}.Concat", does: concat}
  - {call: System.String.Format, does: format, with: arg0.., unless: &culture {at: arg0, isa: ["System.Globalization.CultureInfo{,.InvariantCulture,.CurrentCulture}", System.IFormatProvider]}}
  - {call: System.String.Format, does: format, with: arg1.., when: *culture}
  - {call: System.String.Create, does: text, with: arg1, when: *culture}
  - {call: System.String.Join, does: join, with: [arg1, arg0], unless: {at: arg2}}
  - {call: System.String.Join, does: concat, with: arg1.., when: {at: arg2}}
  - {call: "*.Split", does: split}
  - {call: "*.Substring", does: substring, unless: {at: arg1}}
  - {call: "*.ToLower{,Invariant}", does: lower, with: receiver}
  - {call: "*.ToUpper{,Invariant}", does: upper, with: receiver}
  - {call: "*.Trim{,Start,End}", does: trim}
  - {call: "*.{Count,LongCount}", does: length, with: receiver}
  - {call: ["System.{Text.StringBuilder,IO.StringWriter}", "System.Text.StringBuilder.{Append,AppendLine,AppendJoin,Write,WriteLine}"], does: build}
  - {call: "System.Text.StringBuilder.{Insert,Replace}", does: build, with: [receiver, arg1]}
  - {call: System.Text.StringBuilder.AppendFormat, does: build-format, unless: *culture}
  - {call: System.Text.StringBuilder.AppendFormat, does: build-format, with: [receiver, arg1..], when: *culture}

  - call: &lists ["System.Collections.{ArrayList,Queue,Stack}", "System.Collections.Generic.{List,LinkedList,HashSet,SortedSet,Queue,Stack}", "System.Collections.Concurrent.Concurrent{Bag,Queue,Stack}"]
    does: list
    with: arg0..
    unless: {at: arg0}
  - call: &tables ["System.Collections.{Hashtable,Specialized.NameValueCollection}", "System.Collections.Generic.{Dictionary,SortedDictionary,SortedList}", System.Collections.Concurrent.ConcurrentDictionary]
    does: dict
    with: arg0..
    unless: {at: arg0}
  - {call: *lists, does: copy, with: arg0}
  - {call: *tables, does: copy, with: arg0}
  - {call: ["System.{Array,Linq.Enumerable}.Empty", "System.{Tuple,ValueTuple}{,.Create}", "System.Collections.Immutable.Immutable{Array,List,HashSet}.Create"], does: list, with: arg0..}
  - {call: "*.{ToArray,ToList,ToHashSet,ToImmutable*,ToFrozen*,Clone}", does: copy, with: receiver}
  - {call: "*.{Add,AddLast,Enqueue,Push}", does: append, unless: {at: arg1}}
  - {call: "*.{Add,TryAdd,Set}", does: put, when: {at: arg1}}
  - {call: "*.AddFirst", does: insert}
  - {call: "*.Insert", does: insert, with: [receiver, arg1], when: {at: arg1}}
  - {call: "*.{AddRange,UnionWith}", does: extend}
  - {call: "*.RemoveAt", does: remove}
  - {call: "*.Pop", does: pop}
  - {call: "*.Dequeue", does: shift}
  - {call: "*.Clear", does: clear}
  - {call: "*.{GetValueOrDefault,ElementAt,ElementAtOrDefault}", does: get}
  - {call: &picks "*.{First,Last,Single}{,OrDefault}", does: element, with: receiver, unless: {at: arg0}}
  - {call: *picks, does: find}
  - {call: "*.Peek", does: element}
  - {call: "*.ForEach", does: each}
  - {call: "System.{Array,Threading.Tasks.Parallel}.ForEach", does: each, with: [arg0, last]}
  - {call: "*.{Select,SelectMany,ConvertAll}", does: map}
  - {call: "*.{Where,FindAll}", does: filter}
  - {call: "*.Any", does: some, when: {at: arg0}}
  - {call: "*.{All,TrueForAll}", does: every}
  - {call: System.Array.Exists, does: some, with: arg0..}
  - {call: ["System.Threading.Tasks.Task.{Run,Factory.StartNew}"], does: call, with: arg0}
  - {call: "*.Invoke", does: call}

  - {call: "*.Equals", does: equals}
  - {call: "System.{String,Object}.Equals", does: equals}
  - {call: "*.{Contains,ContainsKey}", does: contains}
  - {call: "*.IndexOf", does: index-of}
  - {call: "*.IndexOfAny", does: index-of-any}
  - {call: System.Array.IndexOf, does: index-of, with: arg0..}
  - {call: "*.LastIndexOf", does: last-index-of}
  - {call: "*.StartsWith", does: starts-with}
  - {call: "*.EndsWith", does: ends-with}
  - {call: "*.Replace", does: replace}
  - {call: System.Text.RegularExpressions.Regex, does: regex, with: arg0}
  # The static forms take the pattern after the text.
  - {call: &searches "System.Text.RegularExpressions.Regex.{IsMatch,Match}", does: regex-search, with: [arg1, arg0], when: {at: arg1}}
  - {call: *searches, does: regex-search}
  - {call: System.Text.RegularExpressions.Regex.Replace, does: replace-regex, with: arg0.., when: {at: arg2}}
  - {call: System.Text.RegularExpressions.Regex.Replace, does: replace-regex, with: [arg0, receiver, arg1]}
  - {call: "System.Environment.{Exit,FailFast}", does: exit}
  - {call: "System.{,Argument,ArgumentNull,ArgumentOutOfRange,InvalidOperation,NotSupported,Format,Application,UnauthorizedAccess}Exception", does: error, with: arg0..}

flows:
  - {call: "*.{AsEnumerable,AsQueryable,AsReadOnly,AsTask,Cast,OfType,Distinct,DistinctBy,OrderBy*,ThenBy*,Reverse,Skip,Take,Except}", from: receiver, as: same}
  - {call: ["System.Threading.Tasks.{Task,ValueTask}.FromResult", System.Threading.Tasks.Task.WhenAll], from: arg0, as: same}
  - {call: "*.{ToCharArray,Normalize,PadLeft,PadRight,Substring,Slice,ReplaceLineEndings}", from: receiver, as: text}
  - {call: ["*.{Append,Prepend,Union}", System.String.Insert]}
  - {call: "System.Text.Encoding.Get{Bytes,String,Chars}", from: arg0, as: text}
  - {call: ["System.Text.RegularExpressions.Regex.{Matches,Split}", "System.Char.To{Lower,Upper}*", System.Convert.ChangeType], from: arg0}
  - {call: "System.Collections.Generic.KeyValuePair{,.Create}", from: args}
  - {call: ["System.Convert.From{Base64,Hex}String", System.Text.RegularExpressions.Regex.Unescape], from: arg0, as: decoded}
  - {call: System.Array.Copy, from: arg0, to: arg1}

sanitizers:
  - {call: "*.{GetType,GetHashCode}", from: receiver, clears: all}
  - {call: "System.{Convert.ToBase64String,Convert.ToHexString*,BitConverter.ToString}", from: arg0, escapes: all}
  - {call: System.Text.RegularExpressions.Regex.Escape, from: arg0, clears: regex-injection}

guards:
  - {call: ["System.Char.Is{Letter,Digit,LetterOrDigit,Number,Upper,Lower,AsciiLetter*,AsciiDigit,AsciiHexDigit*}", System.Enum.IsDefined], at: last, clears: all}
  - {call: "System.{Boolean,Byte,Int16,Int32,Int64,UInt32,UInt64,Double,Decimal,Guid,Version,DateTime,TimeSpan,Enum}.TryParse{,Exact}", at: arg0, clears: all}
  - {call: &parsers "System.{Boolean,Byte,Int16,Int32,Int64,UInt32,UInt64,Double,Decimal,Guid,Version,DateTime,TimeSpan}.Parse{,Exact}", at: arg0, clears: all}
  - {call: *parsers, at: arg0, clears: all, accepts: returning}
  - {call: "System.String.IsNullOr{Empty,WhiteSpace}", at: arg0, clears: all}

sinks:
  - {call: "*", at: args, form: backtracking, rule: resource-exhaustion}
  # A third argument is a time limit.
  - {call: System.Text.RegularExpressions.Regex, at: arg0, rule: regex-injection, unless: [{at: [arg2, kw:matchTimeout]}, &linear {at: args, isa: System.Text.RegularExpressions.RegexOptions.NonBacktracking}]}
  - {call: "System.Text.RegularExpressions.Regex.{IsMatch,Match,Matches,Split}", at: arg1, rule: regex-injection, unless: [{at: arg3}, *linear]}
  - {call: System.Text.RegularExpressions.Regex.Replace, at: arg1, rule: regex-injection, when: {at: arg2}, unless: [{at: arg4}, *linear]}

neutral:
  - "*.{Find,Count,Exists,Is,Has,Can,Compare,Delete,Remove,Log}*"
  - "*.{GetById,GetByIdAsync,Any,AnyAsync,Sum,Save*,Update,UpdateAsync,Dispose,DisposeAsync,Close,Flush,FlushAsync}"
  - "*.{Trace,Debug,Info,Information,Warn,Warning,Error,Fatal,Verbose}"
  - "System.{Math,Console,Enum,Guid,DateTime,DateTimeOffset,TimeSpan,Diagnostics.Debug,Diagnostics.Trace}.*"
  - "System.{Guid,DateTime,DateTimeOffset,TimeSpan,Version}"
  - "System.{Environment.Get*,String.Compare*,String.Create,Argument*Exception.ThrowIf*}"
