library: validation
language: javascript
imports:
  zod: [zod, zod/v3, zod/v4, yup]
  joi: [joi, "@hapi/joi"]
types:
  zod: [zod.z, zod.coerce]
  zod.Schema: ["zod.{string,object,strictObject,array,union,record,url,email}", "zod.Schema.{min,max,length,optional,nullable,nullish,default,required,trim,regex,url,email,cuid,refine,transform,extend,merge,pick,omit,partial,strict,describe,shape}"]
  zod.Scalar: ["zod.{number,int,boolean,date,enum,nativeEnum,literal,uuid}", "zod.Schema.{uuid,cuid2,ulid,datetime}", "zod.Scalar.{min,max,int,positive,nonnegative,optional,nullable,default,catch,required,describe}"]
  joi.Schema: ["joi.{object,string,array,any,alternatives}", "joi.Schema.{min,max,length,required,optional,default,trim,lowercase,email,uri,pattern,regex,allow,items,keys,unknown,options,messages,label}"]
  joi.Scalar: ["joi.{number,boolean,bool,date,valid}", "joi.Schema.{valid,uuid,guid,alphanum,hex,token,isoDate}", "joi.Scalar.{min,max,length,integer,positive,required,optional,default,messages,label}"]
  valibot.Scalar: ["valibot.{number,boolean,date,picklist,literal,enum}"]
scalars: [zod.Scalar, joi.Scalar, valibot.Scalar, "class-validator.Is{Int,Number,NumberString,Boolean,Date,UUID,Enum,In,Alpha,Alphanumeric,MongoId,Port,Positive}"]
builtins:
  - {call: ["zod.{object,strictObject}", joi.object, joi.Schema.keys, "valibot.{object,strictObject}"], when: {at: arg0}, does: copy, with: arg0}
  - {call: zod.Schema.extend, does: merge, with: [arg0, receiver]}
flows:
  - {call: ["zod.Schema.{strict,partial,refine,describe,pick,omit,required}", "joi.Schema.{required,unknown,options}"], from: receiver, as: same}
  - {call: ["zod.Schema.{parse,parseAsync,validate,validateSync}", joi.Schema.validateAsync], from: arg0, schema: receiver, as: text}
  - {call: "zod.Schema.safeParse{,Async}", from: arg0, to: return.data, schema: receiver, as: text}
  - {call: joi.Schema.validate, from: arg0, to: return.value, schema: receiver, as: text}
  - {call: [joi.attempt, "validator.{trim,ltrim,rtrim,toString,stripLow,normalizeEmail}", express-validator.matchedData], from: arg0, as: text}
  - {call: validator.unescape, as: decoded}
  - {call: "valibot.parse{,Async}", from: arg1, schema: arg0, as: text}
  - {call: "valibot.safeParse{,Async}", from: arg1, to: return.output, schema: arg0, as: text}
sanitizers:
  - {call: ["zod.Scalar.{parse,parseAsync,safeParse,safeParseAsync}", "validator.to{Int,Float,Boolean,Date}", "{moment,dayjs}"], from: arg0, clears: all}
  - {call: validator.escape, from: arg0, as: text, escapes: html, clears: path-traversal}
  - {call: validator.whitelist, when: {at: arg1, matches: '^(a-z|A-Z|0-9|\w)+$'}, from: arg0, clears: all}
  - {call: slugify, from: arg0, clears: all, when: &strict {at: arg1.strict, is: true}}
  # Otherwise it keeps quotes and parentheses.
  - {call: slugify, from: arg0, as: text, clears: [xss, path-traversal, command-injection, argument-injection, header-injection, open-redirect, ssrf], unless: *strict}
guards:
  - {call: ["validator.is{Int,Float,Numeric,Decimal,Alpha,Alphanumeric,UUID,MongoId,Hexadecimal,Hash,Boolean,Port,ISO8601,Date,Slug,In}", "class-validator.is{Int,NumberString,Alpha,Alphanumeric,UUID,MongoId,Enum,In}", uuid.validate, "semver.valid"], at: arg0, clears: all}
  - {call: ["validator.is{IP,FQDN}", "net.isIP{,v4,v6}"], at: arg0, clears: [command-injection, argument-injection, sql-injection, nosql-injection, xss, path-traversal]}
