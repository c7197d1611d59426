library: core
language: php
# The front end spells statements as calls: echo, include, and the names in angle brackets.
types:
  $_FILES.*: [$_FILES.*.*]
  Exception: [Throwable, Error, ErrorException, RuntimeException, LogicException, InvalidArgumentException, UnexpectedValueException, DomainException]
constants: {DIRECTORY_SEPARATOR: /, PHP_EOL: "\n", ENT_QUOTES: ENT_QUOTES}
scalars: [Closure]
injected: [<object>, $_SESSION]
sources:
  - {at: [$_GET, $_POST, $_REQUEST], holds: data}
  - {at: [$_COOKIE, "php://input", getallheaders, apache_request_headers]}
  - {at: "$_SERVER.{HTTP_{USER_AGENT,ACCEPT*,X_*,CLIENT_IP,CF_*,FORWARDED*,AUTHORIZATION,COOKIE,ORIGIN,VIA,FROM,IF_*},PHP_AUTH_{USER,PW},CONTENT_TYPE}", clears: [xss, open-redirect]}
  # Browsers percent-encode the characters of a tag in these.
  - {at: "$_SERVER.{REQUEST_URI,QUERY_STRING,HTTP_REFERER}", clears: [xss, open-redirect, ssrf, path-traversal]}
  - {at: "$_SERVER.{PHP_SELF,PATH_INFO}", clears: [open-redirect, ssrf, path-traversal]}
  # PHP keeps only the last part of an upload's name.
  - {at: "$_FILES.{*.,}{name,type}", clears: [path-traversal, ssrf]}
  - {at: $_FILES.*.full_path}
neutral:
  - "{is_*,ctype_*,*_exists,count,sizeof,defined,define,gettype,get_class,get_called_class,get_debug_type,is_a,spl_object_{id,hash},constant,getenv,ini_get,set_time_limit}"
  - "{strncmp,strncasecmp,strnatcmp,strnatcasecmp,substr_count,substr_compare,str_word_count,strspn,strcspn,levenshtein,similar_text,version_compare,ord,mb_strwidth,mb_detect_encoding,mb_check_encoding}"
  - "{abs,ceil,floor,round,pow,sqrt,log,fmod,intdiv,number_format,hexdec,dechex,bindec,decbin,octdec,decoct,base_convert,ip2long,long2ip,array_intersect,array_sum,array_product,range,boolval,bc{add,sub,mul,div,comp}}"
  - "{time,microtime,mktime,gmmktime,strtotime,date,gmdate,strftime,checkdate,date_{create*,parse*,format,diff},DateTime{,Immutable,Zone}{,.*},DateInterval,sleep,usleep}"
  - "{error_log,syslog,user_error,session_*,setlocale,mail,sort,rsort,usort,uasort,uksort,asort,arsort,ksort,krsort,natsort,natcasesort,shuffle,ob_*,headers_sent,json_last_error*}"
  - "{gethostbyname,gethostbyaddr,dns_get_record,checkdnsrr,inet_pton,inet_ntop,apcu_*,http_response_code,Exception.get{Code,Line,File}}"
  - "*.{find*,count*,exists*,is[A-Z_]*,has,has[A-Z_]*,can,can[A-Z_]*,delete*,destroy*,update*,upsert*,insert*,create,save,persist,flush,first*,paginate,pluck,search,load*,lookup}"
  - "*.{get,get[A-Z_]*,fetch*,query*,where*,orWhere*,select,prepare,execute,bindValue,bindParam,bind_param,remember*,log,debug,info,notice,warning,error,critical,dispatch,check*,verify*,authenticate*,hash,encrypt,send}"
  - "*.tryFrom"
flows:
  - {call: "{urldecode,rawurldecode,base64_decode,hex2bin,html_entity_decode,htmlspecialchars_decode,quoted_printable_decode,convert_uudecode,gzinflate,gzuncompress,gzdecode}", from: arg0, as: decoded}
  - {call: json_decode, from: arg0, as: parsed}
  - {call: "{parse_str,mb_parse_str}", from: arg0, to: arg1, as: parsed}
  - call: "{stripslashes,stripcslashes,substr,mb_substr,mb_strcut,mb_strimwidth,ucfirst,lcfirst,ucwords,mb_convert_{case,encoding},nl2br,wordwrap,chunk_split,str_pad,str_repeat,strrev,str_rot13,strtok,strrchr,utf8_{en,de}code,gettext,_,var_export}"
    from: arg0
    as: text
  - {call: iconv, from: arg2, as: text}
  - {call: "{dirname,str_split,mb_str_split,str_getcsv,array_flip,array_chunk,array_column,array_count_values,array_change_key_case,array_rand,iterator_to_array,get_object_vars,serialize,strstr,stristr}", from: arg0}
  - {call: "{preg_split,preg_grep,mb_split,preg_replace_callback_array}", from: arg1}
  - {call: "{strtr,substr_replace,array_combine,array_fill_keys,array_fill,array_pad,vsprintf,pack,Exception}"}
  - {call: "{array_merge{,_recursive},array_replace{,_recursive},min,max}", from: args, as: same}
  - {call: "{<callable>,array_unique,array_reverse,array_slice,array_splice,array_diff{,_key,_assoc},array_intersect_key,Closure.{fromCallable,bind}}", from: arg0, as: same}
  - {call: array_intersect, from: arg0, when: [{at: arg0, tainted: true}, {at: arg1, tainted: true}]}
  - {call: parse_url, from: arg0, when: &host {at: arg1, isa: PHP_URL_HOST}, as: host}
  - {call: parse_url, from: arg0, unless: *host}
  - {call: parse_url.host, from: receiver, as: host}
  - {call: filter_var, from: arg0, unless: {at: arg1, isa: [&strict "FILTER_{VALIDATE_{INT,FLOAT,BOOL,BOOLEAN,IP,MAC,REGEXP},SANITIZE_NUMBER_{INT,FLOAT}}", &html "FILTER_SANITIZE_{STRING,STRIPPED,SPECIAL_CHARS,FULL_SPECIAL_CHARS,ENCODED}", &email "FILTER_{VALIDATE,SANITIZE}_EMAIL"]}}
  - {call: sscanf, from: arg0, to: [return, arg2..], when: {at: arg1, matches: "%[s[]"}}
  - {call: addcslashes, from: arg0, as: text, when: &keepsQuotes {at: arg1, matches: "^[^'\"\\x00.]*$"}}
sanitizers:
  - {call: filter_var, from: arg0, when: {at: arg1, isa: *strict}, clears: all}
  - {call: filter_var, from: arg0, when: {at: arg1, isa: *html}, escapes: entities}
  - {call: filter_var, from: arg0, when: {at: arg1, isa: *email}, clears: xss}
  - {call: "{htmlspecialchars,htmlentities}", from: arg0, when: &quotes {at: arg1, matches: ENT_QUOTES}, escapes: entities, as: text}
  - {call: "{htmlspecialchars,htmlentities}", from: arg0, unless: *quotes, escapes: html, as: text}
  - {call: strip_tags, from: arg0, escapes: tags, as: text}
  - {call: "{urlencode,rawurlencode,http_build_query}", from: arg0, escapes: all}
  - {call: "{base64_encode,bin2hex}", from: arg0, escapes: all}
  - {call: addslashes, from: arg0, escapes: quotes}
  - {call: addcslashes, from: arg0, escapes: quotes, unless: *keepsQuotes}
  - {call: json_encode, from: arg0, clears: xss, as: text}
  - {call: "{preg_quote,quotemeta}", from: arg0, clears: regex-injection}
  - {call: "{HTMLPurifier,*}.purify", from: arg0, clears: xss}
guards:
  - {call: "{is_numeric,is_int,is_integer,is_float,is_bool,ctype_{digit,alnum,alpha,xdigit,upper,lower},ip2long,inet_pton}", at: arg0, clears: all}
  - {call: filter_var, at: arg0, when: {at: arg1, isa: "FILTER_VALIDATE_{INT,FLOAT,BOOL,BOOLEAN,IP,MAC,REGEXP}"}, clears: all}
  - {call: "{is_string,is_scalar}", at: arg0, clears: nosql-injection}
  - {call: is_string, at: arg0, clears: sql-injection, accepts: false} # what is left is a number, or an array that a query cannot hold
  - {call: is_array, at: arg0, clears: nosql-injection, accepts: false}
  - {call: settype, at: arg0, when: {at: arg1, is: [int, integer, float, double, bool, boolean]}, clears: all, accepts: returning}
  - {call: "{strcmp,strcasecmp}", at: args, clears: all, accepts: false, unless: {at: arg1, tainted: true}}
  - {call: hash_equals, at: args, clears: all}
  - {call: strpbrk, at: arg0, when: {at: arg1, matches: /}, clears: path-traversal, accepts: false}
sinks:
  - {call: "{echo,print,die,exit}", at: arg0, rule: xss}
  - {call: "{printf,vprintf}", at: args, rule: xss, unless: {at: arg0, matches: '^([^%\x00]|%[\d.]*[df%])+$'}}
  - {call: "{print_r,var_dump}", at: arg0, rule: xss, unless: {at: arg1, is: [true, 1]}, confidence: medium}
  - {call: "{include,require}{,_once}", at: arg0, rule: path-traversal}
  - {call: "{eval,create_function}", at: args, rule: code-injection}
  - {call: "{<callable>,call_user_func{,_array},forward_static_call{,_array},array_map,register_shutdown_function,ReflectionFunction}", at: arg0, rule: code-injection, when: {at: arg0, matches: '^\x00$'}, confidence: medium}
  - {call: header, at: arg0, rule: open-redirect, when: {at: arg0, matches: '(?i)^location\s*:'}}
  - {call: "preg_{match,match_all,replace,replace_callback,split,grep}", at: arg0, rule: regex-injection}
  - {call: unserialize, at: arg0, rule: unsafe-deserialization, unless: {at: arg1.allowed_classes}}
  - {call: unserialize, at: arg0, rule: unsafe-deserialization, when: {at: arg1.allowed_classes, is: true}}
  - {call: "{setcookie,setrawcookie}", rule: insecure-cookie, when: [{at: arg0, matches: '(?i)sess|auth|token|remember'}, {at: [arg5, arg6, arg2.secure, arg2.httponly], is: false}, {at: arg1, matches: '.'}]}
  - {call: session_set_cookie_params, rule: insecure-cookie, when: {at: [arg3, arg4, arg0.secure, arg0.httponly], is: false}}
  - {call: ini_set, rule: insecure-cookie, when: [{at: arg0, is: [session.cookie_httponly, session.cookie_secure]}, {at: arg1, is: [0, "0", false, "off"]}]}
  - {call: ini_set, rule: debug-mode, when: [{at: arg0, is: display_errors}, {at: arg1, is: [1, "1", true, "on"]}], confidence: low}
  - {call: "*", at: args, form: backtracking, rule: resource-exhaustion}
  - {call: "{usort,uasort,uksort,array_filter}", at: arg1, rule: code-injection, when: {at: arg1, matches: '^\x00$'}, confidence: medium}
  - {call: preg_replace, at: arg1, rule: code-injection, when: {at: arg0, matches: '[/#~][a-zA-Z]*e[a-zA-Z]*$'}} # until PHP 7
builtins:
  - {call: <exit>, does: exit}
  - {call: trigger_error, does: exit, when: {at: arg1, isa: E_USER_ERROR}}
  - {call: "{include,require}{,_once}", does: include}
  - {call: [<append>, array_push], does: append}
  - {call: <remove>, does: remove}
  - {call: array_unshift, does: insert}
  - {call: array_pop, does: pop}
  - {call: array_shift, does: shift}
  - {call: "{intval,floatval,doubleval}", does: number}
  - {call: strval, does: text}
  - {call: sprintf, does: format}
  - {call: "{implode,join}", does: join, with: [last.*, arg0]}
  - {call: explode, does: split, with: [arg1, arg0]}
  - {call: "{,mb_}strtolower", does: lower}
  - {call: "{,mb_}strtoupper", does: upper}
  - {call: "{trim,ltrim,rtrim,chop}", does: trim}
  - {call: "{,mb_}strlen", does: length}
  - {call: array_keys, does: keys}
  - {call: array_values, does: values}
  - {call: "{reset,end,current,next,prev}", does: element}
  - {call: array_map, does: map, with: [arg1, arg0]}
  - {call: array_filter, does: filter, when: {at: arg1}}
  - {call: array_filter, does: copy}
  - {call: "array_walk{,_recursive}", does: each}
  - {call: array_reduce, does: reduce}
  - {call: "{call_user_func,forward_static_call}", does: call}
  - {call: "{call_user_func,forward_static_call}_array", does: apply}
  - {call: "{in_array,array_key_exists,key_exists,array_search}", does: contains, with: [arg1, arg0]}
  - {call: "{strstr,stristr}", does: contains, when: {at: arg1, matches: '^[/\\]?\.\.[/\\]?$'}}
  - {call: str_contains, does: contains}
  - {call: "{,mb_}str{,i}pos", does: index-of}
  - {call: "{,mb_}strr{,i}pos", does: last-index-of}
  - {call: str_starts_with, does: starts-with}
  - {call: str_ends_with, does: ends-with}
  - {call: "preg_match{,_all}", does: regex-search}
  - {call: "str_{,i}replace", does: replace, with: [arg2, arg0, arg1]}
  - {call: "preg_replace{,_callback}", does: replace-regex, with: [arg2, arg0, arg1]}
