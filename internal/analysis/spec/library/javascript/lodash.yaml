library: lodash
language: javascript
imports:
  lodash: [lodash, lodash-es, underscore]
  lodash.get: [lodash/get, lodash.get]
  lodash.set: [lodash/set, lodash.set]
  lodash.merge: [lodash/merge, lodash.merge]
  lodash.template: [lodash/template, lodash.template]
  lodash.escape: [lodash/escape, lodash.escape]
  lodash.escapeRegExp: [lodash/escapeRegExp, lodash.escaperegexp]
  lodash.cloneDeep: [lodash/cloneDeep, lodash.clonedeep]
  lodash.pick: [lodash/pick, lodash.pick]
  lodash.omit: [lodash/omit, lodash.omit]
types:
  lodash: [_]
neutral: ["lodash.{is*,size,random,uniqueId}"]
sinks:
  - {call: lodash.template, at: arg0, rule: template-injection}
  # Current versions refuse "__proto__", and the version is not known here.
  - {call: ["lodash.{set,setWith,update,zipObjectDeep}", "{object-path,dot-prop}.{set,setProperty}", set-value, dset.dset], at: arg1, rule: prototype-pollution, confidence: low}
flows:
  - {call: "lodash.{pick,pickBy,omit,omitBy,clone,cloneDeep,compact,uniq,uniqBy,sortBy,orderBy,flatten,flattenDeep,castArray,once,memoize,debounce,throttle}", from: arg0, as: same}
  - {call: "lodash.{trim,trimStart,trimEnd,toLower,toUpper,toString,capitalize,truncate}", from: arg0, as: text}
  - {call: lodash.unescape, as: decoded}
  - {call: "lodash.{zip,zipObject,fromPairs,toPairs,union,concat}", from: args}
  - {call: "lodash.{difference,without,intersection,chunk,take,drop,shuffle,groupBy,keyBy}", from: arg0}
sanitizers:
  - {call: lodash.escape, from: arg0, as: text, escapes: html}
  - {call: lodash.escapeRegExp, from: arg0, as: text, clears: regex-injection}
  - {call: "lodash.{camelCase,snakeCase,kebabCase,toNumber,toInteger,toSafeInteger,parseInt,clamp}", clears: all}
guards:
  - {call: "lodash.is{Number,Integer,Finite,Boolean}", at: arg0, clears: all}
builtins:
  - {call: "lodash.{assign,assignIn,extend,merge,defaults,defaultsDeep}", does: merge, with: arg0..}
  - {call: lodash.get, does: get, with: arg0..}
  - {call: "lodash.{includes,has,contains}", does: contains, with: arg0..}
  - {call: "lodash.{first,head,last,sample}", does: element, with: arg0}
  - {call: lodash.keys, does: keys, with: arg0}
  - {call: lodash.values, does: values, with: arg0}
  - {call: ["lodash.{each,forEach,forOwn}", "async.{each,forEach}{,Series}"], does: each, with: arg0..}
  - {call: [lodash.map, Promise.map], does: map, with: arg0..}
  - {call: lodash.filter, does: filter, with: arg0..}
  - {call: lodash.find, does: find, with: arg0..}
  - {call: lodash.some, does: some, with: arg0..}
  - {call: lodash.every, does: every, with: arg0..}
  - {call: lodash.reduce, does: reduce, with: arg0..}
