library: Java
language: java

scalars:
  - "{int,long,short,float,double,boolean}"
  - "java.lang.{Integer,Long,Short,Float,Double,Boolean,Number,Enum}"
  - "java.math.{BigDecimal,BigInteger}"
  - "java.util.{UUID,Date,Calendar,Currency,TimeZone}"
  - "java.util.concurrent.atomic.Atomic{Integer,Long,Boolean}"
  - "java.sql.{Date,Time,Timestamp}"
  - "java.time.{Instant,Duration,Period,LocalDate,LocalDateTime,LocalTime,OffsetDateTime,ZonedDateTime,Year,YearMonth,ZoneId}"
texts: ["{char,byte}", "java.lang.{String,CharSequence,Character,Byte}"]

types:
  java.lang.StringBuilder:
    - "java.lang.{StringBuffer,Appendable}"
    - "java.lang.StringBuilder.{append,insert}"
    - "java.io.{StringWriter,CharArrayWriter,ByteArrayOutputStream}"
  java.util.List: ["java.util.{ArrayList,LinkedList,Vector,Stack,ArrayDeque,PriorityQueue,Queue,Deque}", "java.util.concurrent.{CopyOnWriteArrayList,LinkedBlockingQueue,ConcurrentLinkedQueue}"]
  java.util.Map: ["java.util.{HashMap,LinkedHashMap,TreeMap,Hashtable,WeakHashMap,IdentityHashMap}", java.util.concurrent.ConcurrentHashMap]
  java.util.regex.Pattern: java.util.regex.Pattern.compile
  java.util.regex.Matcher: java.util.regex.Pattern.matcher
  java.util.Base64.Decoder: "java.util.Base64.get{,Url,Mime}Decoder"
  java.util.Base64.Encoder: ["java.util.Base64.get{,Url,Mime}Encoder", java.util.Base64.Encoder.withoutPadding]

builtins:
  - {call: ["*.{toString,intern}", "java.lang.StringBuilder.{toByteArray,getBuffer}"], does: text, with: receiver, unless: {at: arg1}}
  - {call: ["java.lang.String.{valueOf,copyValueOf}", java.lang.String, "java.util.{Objects,Arrays}.toString", java.lang.Character.toString], does: text, with: arg0}
  - does: number
    with: arg0
    call:
      - "java.lang.{Integer,Long,Short,Byte,Float,Double,Boolean}.{parse*,valueOf,decode}"
      - "java.lang.{Integer,Long,Double}"
      - "java.math.{BigDecimal,BigInteger}"
      - "java.time.{Instant,Duration,LocalDate,LocalDateTime,LocalTime,OffsetDateTime,ZonedDateTime,YearMonth}.parse"
      - java.util.UUID.fromString
      - "*.to{Int,Integer,Long,Double,Boolean}"
      - "*.{get,getAs,as,opt,next,read}{Int,Long,Double,Float,Boolean}"
      - "*.{{int,long,double,float,boolean}Value,get{Int,Long,Double,Boolean}Value,getInteger,getBigDecimal}"
  - {call: "*.concat", does: concat}
  - {call: java.lang.String.format, does: format, with: arg0.., unless: &locale {at: arg0, isa: "java.util.Locale.{ROOT,US,ENGLISH,getDefault}"}}
  - {call: java.lang.String.format, does: format, with: arg1.., when: *locale}
  - {call: java.text.MessageFormat.format, does: format, with: arg0..}
  - {call: "*.formatted", does: format}
  - {call: java.lang.String.join, does: join, with: [arg1, arg0], unless: {at: arg2}}
  - {call: java.lang.String.join, does: concat, with: arg1.., when: {at: arg2}}
  - {call: "{*,java.lang.String}.split", does: split}
  - {call: "*.{substring,subSequence}", does: substring}
  - {call: "*.charAt", does: char-at}
  - {call: "*.toLowerCase", does: lower, with: receiver}
  - {call: "*.toUpperCase", does: upper, with: receiver}
  - {call: "*.{trim,strip,stripLeading,stripTrailing}", does: trim}
  - {call: "*.{length,size}", does: length}
  - {call: ["java.lang.{StringBuilder,StringBuffer}", "java.io.{StringWriter,CharArrayWriter,ByteArrayOutputStream}", "*.append"], does: build}
  - {call: java.lang.StringBuilder.write, does: build, with: [receiver, arg0]}
  - {call: java.lang.StringBuilder.insert, does: build, with: [receiver, arg1]}
  - {call: java.lang.StringBuilder.replace, does: build, with: [receiver, arg2]}
  - {call: java.util.StringJoiner.add, does: build}

  - does: list
    with: arg0..
    call:
      - "java.util.{List,Set,EnumSet}.of"
      - "java.util.Collections.{singleton,singletonList,emptyList,emptySet}"
      - "java.util.Optional.{of,ofNullable,empty}"
      - java.util.concurrent.CompletableFuture.completedFuture
      - java.util.concurrent.atomic.AtomicReference
  - {call: &variadic [java.util.Arrays.asList, java.util.stream.Stream.of], does: list, with: arg0.., when: {at: arg1}}
  - {call: *variadic, does: copy, with: arg0, unless: {at: arg1}}
  - call: &lists
      - "java.util.{ArrayList,LinkedList,Vector,Stack,ArrayDeque,PriorityQueue,HashSet,LinkedHashSet,TreeSet}"
      - "java.util.concurrent.{CopyOnWriteArrayList,CopyOnWriteArraySet,LinkedBlockingQueue,ConcurrentLinkedQueue}"
    does: list
    with: arg0..
    unless: {at: arg0}
  - {call: *lists, does: copy, with: arg0, when: {at: arg0}}
  - call: &maps ["java.util.{HashMap,LinkedHashMap,TreeMap,Hashtable,WeakHashMap,IdentityHashMap}", java.util.concurrent.ConcurrentHashMap]
    does: dict
    with: arg0..
    unless: {at: arg0}
  - {call: *maps, does: copy, with: arg0, when: {at: arg0}}
  - {call: [java.util.Map.of, "java.util.Collections.{singletonMap,emptyMap}"], does: dict, with: arg0..}
  - {call: ["java.util.{List,Set,Map,Arrays}.copyOf*", java.util.Arrays.stream, "java.util.Collections.{list,enumeration}"], does: copy, with: arg0}
  - {call: "*.{toArray,toList,clone,subList,stream,parallelStream,iterator,listIterator,asIterator}", does: copy, with: receiver}
  - {call: "*.{keySet,keys}", does: keys}
  - {call: "*.{values,elements}", does: values}
  - {call: "*.entrySet", does: entries}
  - {call: "*.putAll", does: merge}
  - {call: "*.{add,addLast,addElement,offer,offerLast,push}", does: append, unless: {at: arg1}}
  - {call: java.util.List.add, does: insert, with: [receiver, arg1], when: {at: arg1}}
  - {call: java.util.List.add, does: append, unless: {at: arg1}}
  - {call: ["*.{addFirst,offerFirst}"], does: insert}
  - {call: [java.util.concurrent.atomic.AtomicReference.set, java.lang.ThreadLocal.set], does: append}
  - {call: "*.addAll", does: extend, with: [receiver, last]}
  - {call: java.util.Collections.addAll, does: append, with: arg0..}
  - {call: java.lang.System.arraycopy, does: extend, with: [arg2, arg0]}
  - {call: ["*.{put,putIfAbsent,set}", java.util.Properties.setProperty], does: put, when: {at: arg1}}
  - {call: java.util.Map.replace, does: put}
  - {call: "*.remove", does: remove, when: {at: arg0}}
  - {call: "*.{removeLast,pollLast}", does: pop}
  - {call: java.util.List.remove, does: shift, with: receiver, unless: {at: arg0}}
  - {call: java.util.List.remove, does: remove}
  - {call: "*.{poll,pollFirst,removeFirst,take}", does: shift, with: receiver}
  - {call: "*.clear", does: clear}
  - {call: java.lang.StringBuilder.setLength, does: clear, when: {at: arg0, is: 0}}
  - {call: "*.{get,getOrDefault,computeIfAbsent,elementAt}", does: get, when: {at: arg0}}
  - {call: "*.{get,next,nextElement,previous,pop,remove,peek,element,getFirst,getLast,first,last,firstElement,lastElement,join}", does: element, unless: {at: arg0}}
  - {call: "*.{orElseThrow,orElseGet,block}", does: element, with: receiver}
  - {call: "*.orElse", does: get, with: [receiver, receiver, arg0]}
  - {call: "*.{forEach,forEachOrdered,forEachRemaining,ifPresent,ifPresentOrElse,thenAccept,thenAcceptAsync,subscribe}", does: each}
  - {call: "*.{map,mapToObj,flatMap,thenApply,thenApplyAsync,thenCompose}", does: map}
  - {call: "*.filter", does: filter}
  - {call: "*.anyMatch", does: some}
  - {call: "*.allMatch", does: every}
  - {call: "java.util.concurrent.CompletableFuture.{supplyAsync,runAsync}", does: call, with: arg0}

  - {call: "*.{equals,equalsIgnoreCase,contentEquals}", does: equals}
  - {call: java.util.Objects.equals, does: equals, with: [arg0, arg1]}
  - {call: "*.{contains,containsKey}", does: contains}
  - {call: "*.indexOf", does: index-of}
  - {call: "*.lastIndexOf", does: last-index-of}
  - {call: "*.startsWith", does: starts-with}
  - {call: "*.endsWith", does: ends-with}
  - {call: java.util.regex.Pattern.compile, does: regex, with: arg0}
  - {call: java.util.regex.Pattern.matcher, does: matcher}
  - {call: java.util.regex.Matcher.matches, does: regex-full}
  - {call: java.util.regex.Matcher.find, does: regex-search, with: receiver}
  - {call: java.util.regex.Matcher.lookingAt, does: regex-match}
  - {call: java.util.regex.Pattern.matches, does: regex-full, with: [arg0, arg1]}
  - {call: "{*,java.lang.String}.matches", does: regex-full, with: [arg0, receiver], unless: {at: arg1}}
  - {call: "*.replace", does: replace}
  - {call: "{*,java.lang.String}.replaceAll", does: replace-regex, when: {at: arg1}}
  - {call: java.lang.System.exit, does: exit}
  - {call: java.util.Properties.getProperty, does: setting, with: arg0..}
  - does: error
    with: arg0..
    call: ["java.lang.{Throwable,Error,Exception}", "java.lang.{Runtime,IllegalArgument,IllegalState,UnsupportedOperation,Security,NumberFormat}Exception", "java.io.{IO,FileNotFound}Exception"]

flows:
  - {call: "*.{findFirst,findAny,sorted,distinct,limit,skip,parallel,sequential,boxed,collect}", from: receiver, as: same}
  - {call: ["java.util.Objects.requireNonNull", "java.util.Collections.{unmodifiable,synchronized}*"], from: arg0, as: same}
  - {call: java.util.Objects.requireNonNullElse, from: args}
  - {call: "*.{getBytes,toCharArray,repeat,stripIndent}", from: receiver, as: text}
  - {call: ["{*,java.lang.String}.replaceFirst", "java.util.regex.Matcher.{replaceAll,replaceFirst}"], as: text}
  - {call: "*.getChars", from: receiver, to: arg2}
  - {call: java.util.regex.Pattern.split, from: arg0}
  - call:
      - "java.util.{StringTokenizer,Scanner}"
      - "java.nio.{ByteBuffer,CharBuffer}.wrap"
      - java.text.Normalizer.normalize
      - "java.lang.Character.{toLowerCase,toUpperCase,valueOf}"
    from: arg0
  - {call: "java.util.Scanner.next{,Line}", from: receiver}
  - {call: [java.util.Base64.Decoder.decode, java.net.URLDecoder.decode, "{javax,jakarta}.xml.bind.DatatypeConverter.parse{Base64,Hex}Binary"], from: arg0, as: decoded}
  - {call: "*.{chars,codePoints}", from: receiver, as: same}

sanitizers:
  - {call: java.net.URLEncoder.encode, from: arg0, escapes: url, clears: [sql-injection, xpath-injection, ldap-injection]}
  - call: ["java.util.Base64.Encoder.encode{,ToString}", "{javax,jakarta}.xml.bind.DatatypeConverter.print{Base64,Hex}Binary"]
    from: arg0
    escapes: all
  - {call: java.util.regex.Pattern.quote, from: arg0, clears: regex-injection}
  - {call: java.util.regex.Matcher.quoteReplacement, from: arg0}

guards:
  - {call: "java.lang.Character.is{Letter,Digit,LetterOrDigit,Alphabetic,UpperCase,LowerCase}", at: arg0, clears: all}
  - {call: ["java.lang.{Integer,Long,Double}.{parseInt,parseLong,parseDouble}", java.util.UUID.fromString], at: arg0, clears: all, accepts: returning}

sinks:
  - {call: "java.util.regex.Pattern.{compile,matches}", at: arg0, rule: regex-injection, unless: {at: arg1, isa: java.util.regex.Pattern.LITERAL}}
  - {call: "java.lang.String.{matches,replaceAll,replaceFirst,split}", at: arg0, rule: regex-injection, confidence: medium}

neutral:
  - "*.{find,count,exists,select,is,has,can,compare,delete}*"
  - "*.{getById,getOne,getReferenceById,queryById,loadById,getByName,getByCode,getByKey,list,page,hashCode,ordinal,save,insert,update}"
  - "*.{trace,debug,info,warn,warning,error,fatal,severe,fine,finer,finest,log,print,println,printf,printStackTrace,close,flush}"
  - "java.lang.{Math.*,Class.*,Enum.valueOf}"
  - "java.lang.System.{getProperty,getenv,currentTimeMillis,nanoTime,lineSeparator}"
  - "java.lang.{Integer,Long,Short,Float,Double,Boolean}.{to*String,compare,sum,min,max}"
  - "java.util.Objects.{hash,hashCode,isNull,nonNull}"
  - "java.util.{UUID.nameUUIDFromBytes,HexFormat.*,ResourceBundle.*,Locale.getDefault}"
  - "java.text.{SimpleDateFormat,DateFormat,DecimalFormat,NumberFormat}.{parse,format}"
  - "java.time.{Duration,Instant,Period,LocalDate,LocalDateTime}.of*"
  - "java.lang.{Thread.sleep,Double.doubleTo*Bits}"
  - "java.nio.{ByteBuffer,CharBuffer}.allocate*"

entries:
  - call: ["*.{execute,submit,schedule,scheduleAtFixedRate,scheduleWithFixedDelay}", java.lang.Thread]
    when: {at: arg0, isa: [java.lang.Runnable, java.lang.Thread, java.util.TimerTask, java.util.concurrent.Callable]}
    role: callback
    handlers: arg0
    methods: [run, call]
  - {call: java.lang.Thread.start, role: callback, handlers: receiver, methods: run}
