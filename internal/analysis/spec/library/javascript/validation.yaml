library: validation
language: javascript
imports:
  zod: [zod, zod/v3, zod/v4, yup]
  joi: [joi, "@hapi/joi"]
types:
  zod: [zod.z, zod.coerce]
  zod.Schema: ["zod.{string,object,strictObject,array,union,record,url,email}", "zod.Schema.{min,max,length,optional,nullable,nullish,default,required,trim,regex,url,email,refine,transform,extend,merge,pick,omit,partial,strict,describe,shape}"]
  zod.Scalar: ["zod.{number,int,boolean,date,enum,nativeEnum,literal,uuid}", "zod.Schema.{uuid,cuid,cuid2,ulid,datetime}", "zod.Scalar.{min,max,int,positive,nonnegative,optional,nullable,default,catch,required,describe}"]
scalars: [zod.Scalar, "class-validator.Is{Int,Number,NumberString,Boolean,Date,UUID,Enum,In,Alpha,Alphanumeric,MongoId,Port,Positive}"]
builtins:
  - {call: "zod.{object,strictObject}", does: copy, with: arg0}
flows:
  - {call: "zod.Schema.{strict,partial,refine,describe}", from: receiver, as: same}
  - {call: "zod.Schema.{parse,parseAsync,safeParse,safeParseAsync,validate,validateSync}", from: arg0, schema: receiver, as: text}
  - {call: ["joi.*.{validate,validateAsync}", joi.attempt, "validator.{trim,ltrim,rtrim,toString,stripLow,normalizeEmail}", express-validator.matchedData], from: arg0, as: text}
  - {call: validator.unescape, as: decoded}
sanitizers:
  - {call: ["zod.Scalar.{parse,parseAsync,safeParse,safeParseAsync}", "validator.to{Int,Float,Boolean,Date}", slugify, "{moment,dayjs}"], from: arg0, clears: all}
  - {call: validator.escape, from: arg0, as: text, escapes: html, clears: path-traversal}
guards:
  - {call: ["validator.is{Int,Float,Numeric,Decimal,Alpha,Alphanumeric,UUID,MongoId,Hexadecimal,Hash,Boolean,Port,ISO8601,Date,Slug,In}", uuid.validate, "semver.valid"], at: arg0, clears: all}
  - {call: ["validator.is{IP,FQDN}", "net.isIP{,v4,v6}"], at: arg0, clears: [command-injection, argument-injection, sql-injection, nosql-injection, xss, path-traversal]}
