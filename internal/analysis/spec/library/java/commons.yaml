library: Apache Commons, Guava and encoders
language: java

types:
  org.apache.commons.lang3.StringUtils: [org.apache.commons.lang.StringUtils, "cn.hutool.core.{util.StrUtil,text.CharSequenceUtil}"]
  org.apache.commons.text.StringEscapeUtils: "org.apache.commons.lang{,3}.StringEscapeUtils"
  org.owasp.esapi.Encoder: org.owasp.esapi.ESAPI.encoder
  org.owasp.esapi.Validator: org.owasp.esapi.ESAPI.validator
  java.io.File: ["org.apache.commons.io.FileUtils.getFile", cn.hutool.core.io.FileUtil.file]

builtins:
  - {call: "org.apache.commons.lang3.StringUtils.equals{,IgnoreCase}", does: equals, with: [arg0, arg1]}
  - {call: ["org.apache.commons.lang3.StringUtils.contains{,IgnoreCase}", "org.apache.commons.lang{,3}.ArrayUtils.contains"], does: contains, with: [arg0, arg1]}
  - {call: "org.apache.commons.lang3.StringUtils.start{s,}With{,IgnoreCase}", does: starts-with, with: [arg0, arg1]}
  - {call: "org.apache.commons.lang3.StringUtils.end{s,}With{,IgnoreCase}", does: ends-with, with: [arg0, arg1]}
  - {call: org.apache.commons.lang3.StringUtils.replace, does: replace, with: arg0..}
  - {call: "org.apache.commons.lang3.StringUtils.trim{,ToEmpty,ToNull}", does: trim, with: arg0}
  - {call: cn.hutool.core.util.StrUtil.format, does: format, with: arg0..}
  - {call: ["org.apache.commons.lang{,3}.Validate.isTrue", "com.google.common.base.Preconditions.check{Argument,State}"], does: assert, with: arg0}
  - {call: ["org.apache.commons.lang{,3}.math.NumberUtils.{to,create}*", "cn.hutool.core.convert.Convert.to{Int,Long,Double,Bool}"], does: number, with: arg0}
  - {call: "com.google.common.collect.{Immutable{List,Set}.of,Lists.newArrayList,Sets.newHashSet}", does: list, with: arg0..}
  - {call: "com.google.common.collect.{ImmutableMap.of,Maps.new{,Linked}HashMap}", does: dict, with: arg0..}
  - {call: org.apache.commons.io.FilenameUtils.concat, does: path-join, with: arg0..}
  - {call: ["org.apache.commons.io.FileUtils.getFile", cn.hutool.core.io.FileUtil.file], does: path-concat, with: arg0..}
  - {call: org.apache.commons.io.FilenameUtils.directoryContains, does: inside, with: [arg1, arg0]}

flows:
  - from: arg0
    call:
      - "org.apache.commons.lang3.StringUtils.{substring,substringAfter,substringB*,strip*,split*,remove*,left*,right*,mid,chomp,chop,abbreviate,*erCase,*apitalize,reverse,toString,normalizeSpace,deleteWhitespace}"
      - "org.apache.commons.io.{IOUtils.{toString,toByteArray,toCharArray,toInputStream,readLines},FilenameUtils.{separatorsTo*,removeExtension,get{,Full}Path*}}"
      - "com.google.common.{base.Strings.{nullToEmpty,emptyToNull},io.ByteStreams.toByteArray,io.CharStreams.toString}"
      - "cn.hutool.core.{io.IoUtil.read*,convert.Convert.toStr}"
  - {call: "org.apache.commons.lang3.StringUtils.{default*,join*,replace?*,*IfMissing,wrap,firstNon*}", from: args}
  - {call: [com.google.common.base.Preconditions.checkNotNull, "org.apache.commons.lang{,3}.Validate.not{Null,Empty,Blank}"], from: arg0, as: same}
  - {call: "org.apache.commons.io.IOUtils.copy{,Large}", from: arg0, to: arg1}
  - {call: "org.apache.commons.io.FilenameUtils.normalize*", from: arg0, as: normalized}
  - {call: ["org.apache.commons.codec.binary.{Base64,Hex}.decode*", "org.apache.commons.text.StringEscapeUtils.unescape*", "org.owasp.esapi.Encoder.{decode*,canonicalize}", sun.misc.BASE64Decoder.decodeBuffer], from: arg0, as: decoded}
  - {call: org.apache.commons.lang3.StringUtils.substringAfterLast, from: arg0, unless: &separator {at: arg1, is: [/, .]}}
  - {call: org.apache.commons.lang3.StringUtils.substringAfterLast, from: arg0, when: *separator, clears: path-traversal}

sanitizers:
  - from: arg0
    escapes: html
    call:
      - "org.apache.commons.text.StringEscapeUtils.escape{Html,Xml}*"
      - "org.owasp.{encoder.Encode.for{Html,Xml,Xml11}{,Attribute,UnquotedAttribute,Comment},esapi.Encoder.encodeFor{HTML,XML}}"
      - "com.google.common.{html.HtmlEscapers.htmlEscaper,xml.XmlEscapers.xml{Content,Attribute}Escaper}.escape"
      - "{cn.hutool.http.HtmlUtil.escape,hudson.Util.{escape,xmlEscape},org.unbescape.html.HtmlEscape.escapeHtml*}"
  - from: arg0
    clears: xss
    call:
      - "org.owasp.{encoder.Encode.for{JavaScript,Css}*,esapi.Encoder.encodeFor{JavaScript,CSS,HTMLAttribute},html.PolicyFactory.sanitize}"
      - "org.apache.commons.text.StringEscapeUtils.escape{Ecma,Java}Script"
      - org.jsoup.Jsoup.clean
  - {call: ["org.owasp.{encoder.Encode.forUriComponent,esapi.Encoder.encodeForURL}", "com.google.common.net.UrlEscapers.url*Escaper.escape"], from: arg0, escapes: url}
  - call: ["org.apache.commons.codec.binary.{Base64,Hex}.encode*", org.owasp.esapi.Encoder.encodeForBase64, sun.misc.BASE64Encoder.encode]
    from: arg0
    escapes: all
  - {call: org.apache.commons.text.StringEscapeUtils.escapeSql, from: arg0, escapes: quotes}
  - {call: org.owasp.esapi.Encoder.encodeForSQL, from: arg1, escapes: quotes}
  - {call: org.owasp.esapi.Encoder.encodeForOS, from: arg1, clears: command-injection}
  - {call: "org.owasp.esapi.Encoder.encodeFor{LDAP,DN}", from: arg0, clears: ldap-injection}
  - {call: org.owasp.esapi.Encoder.encodeForXPath, from: arg0, clears: xpath-injection}
  - {call: ["org.apache.commons.io.FilenameUtils.get{Name,BaseName,Extension}", "com.google.common.io.Files.get{FileExtension,NameWithoutExtension}", "cn.hutool.core.io.FileUtil.{getName,extName,mainName}"], from: arg0, clears: path-traversal}
  - {call: "org.owasp.encoder.Encode.for{Html,Xml,Xml11}Content", from: arg0, escapes: tags}

guards:
  - {call: ["org.apache.commons.lang3.StringUtils.is{Numeric,Alpha,Alphanumeric}", "org.apache.commons.lang{,3}.math.NumberUtils.is{Digits,Number,Creatable,Parsable}"], at: arg0, clears: all}
  - {call: "org.apache.commons.lang3.StringUtils.equalsAny{,IgnoreCase}", at: arg0, clears: all, unless: {at: arg1.., tainted: true}}
  - {call: org.apache.commons.lang3.StringUtils.containsAny, at: arg0, clears: path-traversal, accepts: false, when: {at: arg1.., matches: '^[.\\]*/[.\\]*$'}}
  - {call: org.apache.commons.lang3.Validate.matchesPattern, at: arg0, clears: all, accepts: returning, when: {at: arg1, matches: '^\^?(\[(\w-\w|\w)+\]|\\[dw])[+*]\$?$'}}
  - {call: "org.apache.commons.lang3.EnumUtils.isValidEnum*", at: arg1, clears: all}
  - {call: com.google.common.net.InetAddresses.isInetAddress, at: arg0, clears: [command-injection, argument-injection, sql-injection]}

sinks:
  - rule: path-traversal
    at: arg0
    call:
      - "org.apache.commons.io.FileUtils.{read*,write*,open*,delete*,force*,cleanDirectory,touch,lineIterator,listFiles*,iterateFiles*}"
      - "com.google.common.io.Files.{toByteArray,toString,readLines,asByteS*,asCharS*,newReader,newWriter,touch}"
      - "cn.hutool.core.io.FileUtil.{read*,del,clean,touch,mkdir,getInputStream,getOutputStream,getReader,getWriter,ls,loopFiles}"
  - {call: ["org.apache.commons.io.FileUtils.{copyFile*,copyDirectory*,move*}", "com.google.common.io.Files.{copy,move}", "cn.hutool.core.io.FileUtil.{copy*,move}"], at: [arg0, arg1], rule: path-traversal}
  - {call: ["org.apache.commons.io.FileUtils.copy{InputStreamTo,To,URLTo}File", com.google.common.io.Files.write, "cn.hutool.core.io.FileUtil.{write,append}*"], at: arg1, rule: path-traversal}

neutral: ["org.apache.commons.lang3.StringUtils.{is*,length,indexOf*,lastIndexOf*,count*,containsAny*,containsNone,equalsAny*}", "org.owasp.esapi.Validator.*"]
