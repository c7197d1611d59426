library: net-http
language: go
imports:
  http: [net/http]
  url: [net/url]
  httputil: [net/http/httputil]
  multipart: [mime/multipart]
  smtp: [net/smtp]
types:
  http.Request: ["http.Request.{WithContext,Clone}"]
  http.ResponseWriter: [http.ResponseWriter.Header]
  http.ServeMux: [http.NewServeMux, http.DefaultServeMux]
  http.Client: [http.DefaultClient]
  http.Dir: [http.FileSystem]
  url.URL: ["url.Parse{,RequestURI}", "url.URL.{Parse,ResolveReference,JoinPath}"]
  url.Values: [url.URL.Query, url.ParseQuery]
  multipart.Part: ["{multipart.{,New}Reader,http.Request.MultipartReader}.Next{,Raw}Part"]
  net.Resolver: [net.DefaultResolver]
injected: [http.ResponseWriter]
sources:
  - {at: ["http.Request.{FormValue,PostFormValue,PathValue,Form,PostForm,RequestURI,Body,Cookie,Cookies,CookiesNamed,BasicAuth}", http.Request.MultipartForm.Value, "http.Request.URL.{Query,RawQuery}"]}
  # A request's path starts with a slash, and most routers clean it.
  - {at: "http.Request.URL.{Path,RawPath,EscapedPath}", weak: true}
  - {at: "http.Request.URL.{String,RequestURI}", clears: [ssrf, open-redirect, path-traversal]}
  # An attacker cannot choose the headers that a victim's browser sends.
  - {at: "http.Request.{Header,UserAgent,Referer}", clears: [xss, open-redirect]}
  - {at: http.Request.Host, clears: [xss, open-redirect, path-traversal], weak: true}
  # mime/multipart drops the folders from a file name.
  - {at: [http.Request.FormFile, http.Request.MultipartForm.File, multipart.FileHeader.Filename, multipart.Part.FileName], clears: path-traversal}
  - {at: [multipart.FileHeader.Open, multipart.Part.Header]}
sinks:
  # A URL of this shape is nearly always the request's own, moved to HTTPS.
  - {call: http.Redirect, at: arg2, rule: open-redirect, unless: &upgrade {at: arg2, matches: '^https://\x00(:[\d\x00]+)?$'}}
  - {call: http.Redirect, at: arg2, rule: open-redirect, when: *upgrade, confidence: low}
  - {call: &setHeader "http.ResponseWriter.{Set,Add}", at: arg1, rule: open-redirect, when: {at: arg0, is: location}}
  # With no Content-Type, the server takes a body that starts with plain words for text/plain.
  - {call: &write "http.ResponseWriter.Write{,String}", at: arg0, rule: xss, when: {at: receiver, tagged: html}}
  - {call: *write, at: arg0, rule: xss, unless: [{at: receiver, tagged: not-html}, {at: arg0, matches: &words '^\s*[\w{["][^<]*$'}]}
  - {call: &print ["fmt.Fprint{,f,ln}", io.WriteString], at: arg1.., rule: xss, when: {at: arg0, tagged: html}}
  - {call: *print, at: arg1.., rule: xss, when: &toWriter {at: arg0, isa: http.ResponseWriter}, unless: [{at: arg0, tagged: not-html}, {at: arg1, matches: *words}]}
  - {call: http.ServeFile, at: arg2, rule: path-traversal}
  - {call: http.Dir, at: arg0, rule: path-traversal}
  - {call: ["http.{,Client.}{Get,Head,Post,PostForm}", httputil.NewSingleHostReverseProxy, httputil.ProxyRequest.SetURL], at: arg0, rule: ssrf}
  - {call: http.NewRequest, at: arg1, rule: ssrf}
  - {call: http.NewRequestWithContext, at: arg2, rule: ssrf}
  - {set: ["http.Request.URL", "http.Request.URL.Host"], rule: ssrf}
  - {call: ["net.Dial{,Timeout}", net.Dialer.Dial], at: arg1, rule: ssrf, confidence: medium}
  - {call: smtp.SendMail, at: arg4, rule: header-injection, when: {at: arg4, matches: '(?i)(^|\n)(subject|to|from|cc|bcc|reply-to): *[^\n]*\x00'}}
  - call: http.SetCookie
    rule: insecure-cookie
    when: &session {at: arg1.Name, matches: '(?i)sess|token|auth|jwt|sid$'}
    unless: [{at: arg1.HttpOnly}, &emptied {at: arg1.Value, is: ""}, &expired {at: arg1.MaxAge, is: -1}, &csrf {at: arg1.Name, matches: '(?i)[cx]srf'}]
  - {call: http.SetCookie, rule: insecure-cookie, when: [*session, {at: arg1.HttpOnly, is: false}], unless: [*emptied, *expired, *csrf]}
  - {call: *setHeader, rule: cors-credentials, when: [{at: arg0, is: access-control-allow-credentials}, {at: receiver, tagged: any-origin}]}
  - {call: net.Dialer.DialContext, at: arg2, rule: ssrf, confidence: medium}
  - {call: strings.Builder.WriteTo, at: receiver, rule: xss, when: [*toWriter, {at: receiver, matches: '^\s*<'}], unless: {at: arg0, tagged: not-html}}
  - {call: io.Copy, at: arg1, rule: xss, when: [*toWriter, {at: arg1, matches: '^\s*<'}], unless: {at: arg0, tagged: not-html}}
tags:
  - {call: ["url.Parse{,RequestURI}", "url.URL.{Parse,ResolveReference}"], on: return, tag: given, when: {at: arg0, tainted: true}}
  - {call: http.ResponseWriter.Header, tag: has-headers}
  - {call: *setHeader, tag: html, when: [{at: arg0, is: content-type}, {at: arg1, matches: '(?i)html'}]}
  - {call: *write, tag: html, when: {at: arg0, matches: &markup '^\s*<'}, unless: {at: receiver, tagged: not-html}}
  - {call: *print, on: arg0, tag: html, when: [*toWriter, {at: arg1, matches: *markup}], unless: {at: arg0, tagged: not-html}}
  - {call: *setHeader, tag: not-html, when: {at: arg0, is: content-type}, unless: [{at: arg1, matches: '(?i)html|xml'}, {at: arg1, tainted: true}]}
  - {call: *setHeader, tag: not-html, when: [{at: arg0, is: content-disposition}, {at: arg1, matches: '(?i)^attachment'}]}
  - {call: *setHeader, tag: any-origin, when: [{at: arg0, is: access-control-allow-origin}, {at: arg1, tainted: true}]}
flows:
  # The headers stand for their writer, so that setting one tags it. The tag has-headers gives it an identity.
  - {call: http.ResponseWriter.Header, from: receiver, as: same}
  - {call: [http.HandlerFunc, http.TimeoutHandler, http.MaxBytesHandler, http.Handler], from: arg0, as: same}
  - {call: [http.StripPrefix, http.MaxBytesReader], from: arg1, as: same}
  - {call: "http.Request.{FormFile,BasicAuth}", from: return, to: return.1}
  - {call: ["url.Parse{,RequestURI,Query}", "mime.ParseMediaType", net.SplitHostPort, http.CanonicalHeaderKey], from: arg0}
  - {call: mime.ParseMediaType, from: arg0, to: return.1}
  - {call: net.JoinHostPort}
  - {call: "url.{Query,Path}Unescape", as: decoded}
  - {call: "url.{Query,Path}Escape", escapes: url}
  - {call: url.Values.Encode, from: [receiver, receiver.*], escapes: url}
  - {call: "url.URL.{Host,Hostname}", from: receiver, as: host}
  # Input in a URL's path or query does not choose its host.
  - {call: url.URL.String, from: receiver, as: text, when: {at: receiver, tagged: given}}
  - {call: url.URL.String, from: receiver.Host, as: text}
  - {call: url.URL.String, from: receiver, as: text, clears: [ssrf, open-redirect], unless: {at: receiver, tagged: given}}
  - {call: url.URL.JoinPath, from: receiver}
  - {call: url.JoinPath, from: arg0}
  # An address stands for its host, so that testing it clears the URL.
  - {call: ["net.{ParseIP,LookupIP,LookupHost}", "netip.{,Must}ParseAddr"], from: arg0, as: host, clears: &addressed [sql-injection, nosql-injection, command-injection, argument-injection, code-injection, template-injection, expression-injection, ldap-injection, xpath-injection, header-injection, path-traversal, regex-injection, xss]}
  - {call: ["net.Resolver.Lookup{Host,IP,IPAddr,NetIP}", net.ResolveIPAddr], from: last, as: host, clears: *addressed}
  # A host that was looked up as text still stands for its URL.
  - {call: [net.ParseIP, "netip.{,Must}ParseAddr"], from: arg0, clears: *addressed}
  - {call: net.IP.String, from: receiver, clears: *addressed}
builtins:
  - {call: "url.URL.{Parse,ResolveReference}", does: url-resolve}
  - {call: "url.Values.{Set,Add}", does: put}
  - {call: url.Values.Get, does: get}
neutral: ["http.{Error,NotFound,StatusText,DetectContentType,ServeContent,FileServer,ParseTime}", "http.Client.*", "http.Dir.Open", "http.Request.{Context,Parse*Form}", mime.TypeByExtension]
entries:
  - {call: "http.{,ServeMux.}Handle{,Func}", path: arg0, handlers: arg1, methods: ServeHTTP, params: [http.ResponseWriter, http.Request]}
