library: core
language: javascript
imports:
  assert: [assert, assert/strict, tiny-invariant, invariant]
  path: [path, path/posix, path/win32, upath, pathe]
  querystring: [querystring, qs, query-string]
  Promise: [bluebird, q]
types:
  globalThis: [window, self, global]
  URL: [url.URL, globalThis.URL, URL.parse, url.parse, url.pathToFileURL]
  URLSearchParams: [url.URLSearchParams, URL.searchParams]
  path: ["path.{posix,win32}"]
  Buffer: [buffer.Buffer]
constants: {path.sep: /}
scalars: [Number, Boolean, Date]
texts: [String]
neutral:
  - "{console,performance,Math,Date,Intl}.*"
  - "{Date,Symbol,isNaN,isFinite,clearTimeout,clearInterval,Buffer.isBuffer,Buffer.byteLength,URL.canParse}"
  - "Object.{is,isFrozen,isExtensible,getPrototypeOf,setPrototypeOf}"
  - "*.{find*,count*,exists*,is[A-Z]*,has[A-Z]*,can[A-Z]*,delete*,destroy*,update*,upsert*,insert*,create,createMany,bulkCreate,save,aggregate,distinct}"
  - "*.{get[A-Z]*,fetch[A-Z]*,query*,hget*,hGet*,mget,smembers,lrange,zrange*}"
  - "*.{log,debug,info,warn,error,trace,verbose,fatal,emit,localeCompare,compare,compareSync,getTime,toISOString,toFixed}"
  - "*.{retrieve,list,lookup,check*,verify*,authenticate*,hash,hashSync,digest,sign,signAsync,encrypt,render,renderFile,renderTo*,sendMail}"
  - "URL.{port,protocol}"
  - "*.z{add,Add,rem,Rem,score,Score,card,Card,rank,Rank}"
  - "*.{sadd,sAdd,srem,sRem,scard,sCard,sismember,sIsMember,hset,hSet,hdel,hDel,setex,setEx,expire,pexpire}"
flows:
  - {call: "{decodeURI,decodeURIComponent,unescape,atob,querystring.unescape}", as: decoded}
  - {call: Buffer.from, when: {at: arg1, is: [hex, base64, base64url]}, from: arg0, as: decoded}
  - {call: ["JSON.parse", "json5.parse", "querystring.{parse,decode}"], from: arg0, as: parsed}
  - {call: [JSON.stringify, "util.{inspect,format}", "String.fromCharCode", "TextDecoder.decode", "TextEncoder.encode", "url.{format,fileURLToPath,pathToFileURL}"], as: text}
  - {call: ["Object.{freeze,seal,preventExtensions}", "Promise.{resolve,all,promisify,promisifyAll}", "util.{promisify,callbackify,deprecate}", pify], from: arg0, as: same}
  - {call: ["Promise.{race,any,allSettled}", Object.fromEntries, "Buffer.{from,concat}", Buffer, Uint8Array, Blob, "path.{dirname,parse,format,toNamespacedPath}"], from: arg0}
  - {call: "*.{valueOf,finally,catch,sort,reverse}", from: receiver, as: same}
  - {call: "*.{padStart,padEnd,repeat,normalize}", from: receiver, as: text}
  - {call: [url.parse, URLSearchParams, url.URLSearchParams], from: arg0, as: text}
  # The address of the page or request itself has a trusted host, and the rest is percent-encoded.
  - {call: &url [URL, url.URL, URL.parse, globalThis.URL], when: {at: arg0, isa: &own [Request.url, Request.nextUrl, Location.href, Location]}, from: arg0, escapes: url}
  - {call: [URL.searchParams, "URLSearchParams.{get,getAll,entries,values,keys}"], from: receiver, as: decoded}
  - {call: "URLSearchParams.{set,append}", from: arg1, to: receiver, escapes: url}
  - {call: "URL.{host,hostname,origin}", from: receiver, as: host}
  - {call: "URL.{search,hash}", from: receiver, escapes: url}
  - {call: URL.pathname, from: receiver, clears: ssrf}
  - {call: "path.{normalize,resolve}", from: args, as: normalized}
  - {call: "path.parse.{base,name,ext}", from: receiver, clears: [path-traversal, zip-slip]}
sanitizers:
  - {call: [encodeURIComponent, "querystring.{escape,stringify,encode}"], escapes: url, clears: path-traversal}
  - {call: URLSearchParams.toString, from: receiver, escapes: url}
  - {call: [encodeURI, escape], escapes: html, clears: header-injection}
  - {call: "path.{basename,extname}", from: arg0, as: text, clears: [path-traversal, zip-slip]}
  - {call: RegExp.escape, clears: regex-injection}
  - {call: btoa, escapes: all}
  - {call: "*.toString", when: &encoded {at: arg0, is: [hex, base64, base64url]}, from: receiver, escapes: all}
guards:
  - {call: "Number.{isInteger,isSafeInteger,isFinite}", at: arg0, clears: all}
  - {call: isFinite, at: arg0, clears: all}
  - {call: isNaN, at: arg0, clears: all, accepts: false}
sinks:
  - {call: [eval, globalThis.eval], at: arg0, rule: code-injection}
  - {call: [Function, globalThis.Function], at: args, rule: code-injection}
  - {call: require, at: arg0, rule: path-traversal}
  - {call: RegExp, at: arg0, rule: regex-injection}
  - {set: "*", form: keyed-write, rule: prototype-pollution}
  - {call: Math.random, rule: weak-random}
builtins:
  - {call: String, does: text, with: arg0}
  - {call: "*.toString", unless: *encoded, does: text, with: receiver}
  - {call: [Number, BigInt, parseInt, parseFloat, "Number.parse{Int,Float}"], does: number, with: arg0}
  - {call: "*.{charCodeAt,codePointAt,search}", does: number, with: receiver}
  - {call: "*.lastIndexOf", does: last-index-of}
  - {call: path.isAbsolute, does: absolute, with: arg0}
  - {call: Boolean, does: length, with: arg0}
  - {call: "*.length", does: length}
  - {call: "*.concat", does: concat}
  - {call: "*.join", does: join}
  - {call: "*.split", does: split}
  - {call: "*.{substring,substr,slice}", does: substring}
  - {call: "*.charAt", does: char-at}
  - {call: "*.{toLowerCase,toLocaleLowerCase}", does: lower}
  - {call: "*.{toUpperCase,toLocaleUpperCase}", does: upper}
  - {call: "*.trim{,Start,End,Left,Right}", does: trim}
  - {call: path.join, does: path-append, with: arg0..}
  - {call: path.relative, does: relative, with: [arg0, arg1]}
  - {call: *url, unless: [{at: arg1}, {at: arg0, isa: *own}], does: text, with: arg0}
  - {call: *url, when: {at: arg1, isa: *own}, does: text, with: arg0}
  - {call: *url, when: {at: arg1}, unless: {at: arg1, isa: *own}, does: url-resolve, with: [arg1, arg0]}
  - {call: url.resolve, does: url-resolve, with: [arg0, arg1]}
  - {call: Array.of, does: list, with: arg0..}
  - {call: Array.from, when: {at: arg1}, does: map, with: [arg0, arg1]}
  - {call: [Array, Array.from, Set, WeakSet, Map, WeakMap, structuredClone], when: {at: arg0}, does: copy, with: arg0}
  - {call: [Array, Set, WeakSet], unless: {at: arg0}, does: list, with: arg0..}
  - {call: [Map, WeakMap], unless: {at: arg0}, does: dict, with: arg0..}
  - {call: Object.create, does: copy, with: arg0}
  - {call: "*.{flat,toSorted,toReversed,splice}", does: copy, with: receiver}
  - {call: [Object.keys, Object.getOwnPropertyNames, Reflect.ownKeys], does: keys, with: arg0}
  - {call: Object.values, does: values, with: arg0}
  - {call: Object.entries, does: entries, with: arg0}
  - {call: "*.keys", does: keys}
  - {call: "*.values", does: values}
  - {call: "*.entries", does: entries}
  - {call: Object.assign, does: merge, with: arg0..}
  - {call: "*.{push,add}", does: append}
  - {call: "*.unshift", does: insert}
  - {call: "*.set", does: put}
  - {call: Reflect.set, does: put, with: arg0..}
  - {call: "*.delete", does: remove}
  - {call: "*.pop", does: pop}
  - {call: "*.shift", does: shift}
  - {call: "*.clear", does: clear}
  - {call: "*.{get,at}", does: get, with: [receiver, arg0]}
  - {call: Reflect.get, does: get, with: [arg0, arg1]}
  - {call: "*.forEach", does: each}
  - {call: "*.{map,flatMap}", does: map}
  - {call: "*.filter", does: filter}
  - {call: "*.{find,findLast}", does: find}
  - {call: "*.{some,findIndex}", does: some}
  - {call: "*.every", does: every}
  - {call: "*.{reduce,reduceRight}", does: reduce}
  - {call: "*.then", does: then}
  - {call: Promise, does: promise, with: arg0}
  - {call: "*.call", does: call, with: [receiver, arg1..]}
  - {call: [setImmediate, queueMicrotask, process.nextTick], does: call, with: arg0..}
  - {call: [setTimeout, setInterval], does: call, with: [arg0, arg2..]}
  - {call: "*.apply", does: apply, with: [receiver, arg1]}
  - {call: Reflect.apply, does: apply, with: [arg0, arg2]}
  - {call: "*.bind", does: bind}
  - {call: "*.{includes,has,hasOwnProperty}", does: contains}
  - {call: [Object.hasOwn, Reflect.has, "Object{.prototype,}.hasOwnProperty.call"], does: contains, with: [arg0, arg1]}
  - {call: "*.indexOf", does: index-of}
  - {call: "*.startsWith", does: starts-with}
  - {call: "*.endsWith", does: ends-with}
  - {call: [assert, "assert.{ok,strict}"], does: assert, with: arg0}
  - {call: RegExp, does: regex, with: [arg0, arg1]}
  - {call: "*.{test,exec}", does: regex-search, with: [receiver, arg0]}
  - {call: "*.{match,matchAll}", does: regex-search, with: [arg0, receiver]}
  - {call: "*.replace", does: replace-first}
  - {call: "*.replaceAll", does: replace}
  - {call: "process.{exit,abort}", does: exit}
  - {call: "{,Type,Range,Syntax,URI}Error", does: error, with: arg0}
  - {call: require, does: import, with: arg0}
