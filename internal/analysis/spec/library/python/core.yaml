library: core
language: python
scalars: [int, float, bool, complex, "uuid.UUID", "decimal.Decimal", "datetime.{datetime,date,time,timedelta}", "ipaddress.IPv{4,6}{Address,Network}"]
texts: [str, bytes]
types:
  re: [regex]
  re.Pattern: [re.compile]
  io.StringIO: [io.BytesIO, "{StringIO,cStringIO,six}.StringIO"]
  configparser.ConfigParser: ["configparser.{Raw,Safe}ConfigParser"]
neutral:
  - "{print,hasattr,callable,issubclass,id,hash,type,range,dir,ord,hex,oct,bin,divmod,pow,sum,input}"
  - "{logging,warnings,time,datetime,secrets,inspect,math}.*"
  - "{os.getenv,os.environ.get,mimetypes.guess_*}"
  - "*.{debug,info,warn,warning,error,exception,critical,log}"
  - "*.{is_*,has_*,can_*,exists,count*,find_*,fetch*,lookup*,first*,one*,scalar*,all,paginate*}"
  - "*.{filter*,exclude,query,where,order_by,select*,prefetch*,annotate,aggregate,values_list,only,limit,offset}"
  - "*.{get_by_*,get_or_*,get_*_by_*,get_object*,get_queryset,create,update_or_create,bulk_*,delete*,commit,close}"
  - "*.{hexdigest,digest,strftime,isoformat,timestamp}"
  - "{datetime.{datetime,date,time}.*,dateutil.{parser.{parse,isoparse},relativedelta.relativedelta},pytz.timezone,zoneinfo.ZoneInfo}"
sinks:
  - {call: "{eval,exec,builtins.eval,builtins.exec,runpy.run_path,execfile}", at: arg0, rule: code-injection}
  - {call: "code.Interactive{Interpreter,Console}.{runsource,runcode,push}", at: arg0, rule: code-injection}
  - {call: "{__import__,importlib.import_module,runpy.run_module}", at: arg0, rule: code-injection, confidence: medium, when: {at: arg0, matches: '^\x00+$'}}
  - {call: "{importlib.util.spec_from_file_location,importlib.machinery.SourceFileLoader,imp.load_source}", at: arg1, rule: code-injection}
  - {call: "re.{compile,match,search,fullmatch,findall,finditer,split,sub,subn}", at: [arg0, "kw:pattern"], rule: regex-injection}
  - {call: "{types.FunctionType,timeit.{timeit,repeat,Timer},{cProfile,profile}.{run,runctx},pdb.{run,runeval}}", at: [arg0, "kw:stmt"], rule: code-injection}
flows:
  - {call: "{ipaddress.IPv4Address,netaddr.{IPAddress,IPNetwork,EUI}}", from: arg0, clears: [sql-injection, command-injection, argument-injection, path-traversal, xss]}
  # The zone of an IPv6 address, after "%", may be any text without a slash.
  - {call: "ipaddress.{ip_address,IPv6Address}", from: arg0, clears: [argument-injection, path-traversal]}
  - {call: "{json,ujson,orjson,simplejson,json5,toml,tomllib}.{load,loads}", from: arg0, as: parsed}
  - {call: ast.literal_eval, from: arg0, as: parsed}
  - {call: "{json,ujson,orjson,simplejson}.dumps", from: arg0, as: text}
  - {call: "{base64.*decode*,binascii.{a2b_*,unhexlify},bytes.fromhex,codecs.decode,html.unescape,{zlib,gzip,bz2,lzma}.decompress}", from: arg0, as: decoded}
  - {call: "{repr,ascii,format,chr,bytearray,memoryview,compile,textwrap.*,pprint.pformat,codecs.encode,io.{TextIOWrapper,BufferedReader},csv.{reader,DictReader}}", from: arg0}
  - {call: unicodedata.normalize, from: arg1, as: decoded}
  - {call: "{min,max,zip,enumerate,vars,itertools.*,string.Template,string.Template.*substitute,gettext.gettext,dataclasses.{asdict,replace}}"}
  - {call: "*.{encode,decode}", from: receiver, as: same, unless: {at: arg1}}
  - {call: "*.{encode,decode}", from: receiver, when: {at: arg1}}
  - {call: "*.{title,capitalize,swapcase,zfill,center,ljust,rjust,expandtabs,removeprefix,removesuffix,partition,rpartition,splitlines,translate}", from: receiver}
  - {call: "{contextlib.closing,asyncio.{wait_for,shield,create_task,ensure_future,run}}", from: arg0, as: same}
  - {call: typing.cast, from: arg1, as: same}
  - {call: re.split, from: arg1}
  - {call: re.Pattern.split, from: arg0}
  - {call: shlex.split, from: arg0, as: text}
  - {call: io.StringIO, from: arg0}
  - {call: io.BytesIO, from: arg0}
sanitizers:
  - {call: "{html.escape,cgi.escape,xml.sax.saxutils.quoteattr}", from: arg0, escapes: html, unless: &bareQuotes {at: [arg1, "kw:quote"], is: false}}
  - {call: "{html,cgi}.escape", from: arg0, escapes: tags, when: *bareQuotes}
  - {call: xml.sax.saxutils.escape, from: arg0, escapes: html, when: &entities {at: [arg1, "kw:entities"]}}
  - {call: xml.sax.saxutils.escape, from: arg0, escapes: tags, unless: *entities}
  - {call: re.escape, clears: regex-injection}
  - {call: "{shlex.{quote,join},pipes.quote}", escapes: shell}
  - {call: "{base64.{*{16,32,64}encode,encodebytes},binascii.{hexlify,b2a_hex}}", from: arg0, escapes: all}
guards:
  - {call: "*.{isdigit,isdecimal,isnumeric,isalnum,isalpha,isidentifier}", at: receiver, clears: all}
  - {call: "*.is_{private,loopback}", at: receiver, accepts: false, clears: ssrf}
  - {call: "*.is_global", at: receiver, clears: ssrf}
  - {call: "{uuid.UUID,ipaddress.IPv4{Address,Network}}", at: arg0, accepts: returning, clears: [sql-injection, command-injection, argument-injection, path-traversal, xss]}
  - {call: "ipaddress.{ip_address,ip_network,IPv6Address}", at: arg0, accepts: returning, clears: [argument-injection, path-traversal]}
  - {call: "validators.{ipv4,ipv6,domain,uuid,slug}", at: arg0, clears: &plain [sql-injection, command-injection, path-traversal, xss]}
  - {call: "django.core.validators.validate_{ipv4_address,ipv6_address,ipv46_address,slug,integer}", at: arg0, accepts: returning, clears: *plain}
builtins:
  - {call: "{str,bytes,unicode,os.{fspath,fsdecode,fsencode}}", does: text, with: arg0}
  - {call: "{int,float,complex,round,abs,decimal.Decimal}", does: number, with: arg0}
  - {call: bool, does: truth, with: arg0}
  - {call: len, does: length, with: arg0}
  - {call: "*.{format,format_map}", does: format, with: [receiver, args]}
  - {call: "*.join", does: join, with: [arg0, receiver]}
  - {call: "*.{split,rsplit}", does: split}
  - {call: "*.__getslice__", does: substring}
  - {call: "*.{lower,casefold}", does: lower}
  - {call: "*.upper", does: upper}
  - {call: "*.{strip,lstrip,rstrip}", does: trim}
  - {call: "*.replace", does: replace, unless: {at: arg2}}
  - {call: "*.replace", does: replace-first, when: {at: arg2}}
  - {call: "*.startswith", does: starts-with}
  - {call: "*.endswith", does: ends-with}
  - {call: "*.{find,index}", does: index-of}
  - {call: "*.{rfind,rindex}", does: last-index-of}
  - {call: functools.partial, does: partial, with: arg0..}
  - {call: "io.StringIO.{write,writelines}", does: build}
  - {call: "io.StringIO.{getvalue,read}", does: text, with: receiver}
  - {call: "{list,tuple,set,frozenset,collections.deque}", does: list, with: args, unless: {at: arg0}}
  - {call: "{list,tuple,set,frozenset,collections.deque,sorted,reversed,iter,dict,collections.OrderedDict,copy.{copy,deepcopy}}", does: copy, with: arg0, when: {at: arg0}}
  - {call: "{dict,collections.OrderedDict}", does: dict, with: args, unless: {at: arg0}}
  - {call: "*.copy", does: copy, with: receiver}
  - {call: "*.{keys,iterkeys}", does: keys}
  - {call: "*.{values,itervalues}", does: values}
  - {call: "*.{items,iteritems}", does: entries}
  - {call: "*.update", does: merge, with: [receiver, args]}
  - {call: "*.{append,add,put_nowait}", does: append}
  - {call: "*.extend", does: extend}
  - {call: "*.{insert,appendleft}", does: insert, with: [receiver, last]}
  - {call: "*.{remove,discard,__delitem__}", does: remove}
  - {call: "*.pop", does: remove, when: {at: arg0}}
  - {call: "*.pop", does: pop, unless: {at: arg0}}
  - {call: "*.popleft", does: shift}
  - {call: "*.clear", does: clear}
  - {call: "*.{get,getlist}", does: number, with: receiver, when: {at: "kw:type", isa: "{int,float,bool}"}}
  - {call: "*.get", does: get}
  - {call: "*.setdefault", does: get, when: {at: receiver, tainted: true}, unless: {at: arg1, tainted: true}}
  - {call: "*.setdefault", does: put}
  - {call: getattr, does: get, with: [arg0, arg1, arg2]}
  - {call: setattr, does: put, with: [arg0, arg1, arg2]}
  - {call: next, does: element, with: arg0}
  - {call: configparser.ConfigParser.set, does: put, with: [receiver, arg1, arg2]}
  - {call: configparser.ConfigParser.get, does: get, with: [receiver, arg1]}
  - {call: map, does: map, with: [arg1, arg0]}
  - {call: filter, does: filter, with: [arg1, arg0]}
  - {call: functools.reduce, does: reduce, with: [arg1, arg0, arg2]}
  - {call: any, does: some, with: [arg0, arg1]}
  - {call: all, does: every, with: [arg0, arg1]}
  - {call: "{asyncio.to_thread,anyio.to_thread.run_sync,*.submit,gevent.spawn,rq.Queue.enqueue,django_q.tasks.async_task}", does: call, with: "arg0.."}
  - {call: "*.run_in_executor", does: call, with: "arg1.."}
  - {call: "{threading.Thread,multiprocessing.Process}", does: apply, with: ["kw:target", "kw:args"]}
  - {call: isinstance, does: type-test, with: [arg0, arg1]}
  - {call: "{hmac,secrets}.compare_digest", does: equals, with: [arg0, arg1]}
  - {call: re.compile, does: regex, with: arg0, unless: {at: [arg1, "kw:flags"], isa: "re.{M,MULTILINE}"}}
  - {call: "re.{search,findall,finditer}", does: regex-search, with: [arg0, arg1]}
  - {call: re.match, does: regex-match, with: [arg0, arg1]}
  - {call: re.fullmatch, does: regex-full, with: [arg0, arg1]}
  - {call: re.sub, does: replace-regex, with: [arg2, arg0, arg1]}
  - {call: "re.Pattern.{search,findall,finditer}", does: regex-search}
  - {call: re.Pattern.match, does: regex-match}
  - {call: "{re.Pattern,*}.fullmatch", does: regex-full}
  - {call: "*.match", does: regex-match, when: {at: arg0, tainted: true}, unless: [{at: arg1}, {at: receiver, tainted: true}]}
  - {call: re.Pattern.sub, does: replace-regex, with: [arg1, receiver, arg0]}
  - {call: "{exit,quit,sys.exit,os._exit}", does: exit}
  - {call: "{Exception,ValueError,RuntimeError,TypeError,KeyError}", does: error}
