library: http-clients
language: python
types:
  urllib.parse: [urlparse, urllib, "six.moves.urllib{.parse,_parse}"]
  urllib.request: [urllib2, urllib, six.moves.urllib.request]
  urllib.parse.ParseResult: ["urllib.parse.{urlparse,urlsplit}", urllib3.util.parse_url, yarl.URL, httpx.URL]
  http.client: [httplib, six.moves.http_client]
  requests: [requests.api, niquests, curl_cffi.requests]
  requests.Session: [requests.session, requests.sessions.Session, cloudscraper.create_scraper]
  httpx.Client: [httpx.AsyncClient]
  urllib3.PoolManager: [urllib3.ProxyManager]
sinks:
  - {call: &get "{requests,requests.Session,httpx,httpx.Client,aiohttp.ClientSession}.{get,post,put,patch,delete,head,options,ws_connect}", at: &url [arg0, "kw:url"], rule: ssrf}
  - {call: &request "{{requests,requests.Session,httpx,httpx.Client,aiohttp,aiohttp.ClientSession,urllib3,urllib3.PoolManager}.request,{httpx,httpx.Client}.stream}", at: [arg1, "kw:url"], rule: ssrf}
  - {call: "{requests.Request,httpx.Request,httpx.Client.build_request,urllib3.PoolManager.urlopen}", at: [arg1, "kw:url"], rule: ssrf}
  - {call: "{httpx.{Client,AsyncClient},aiohttp.ClientSession}", at: "kw:base_url", rule: ssrf}
  - {call: "{urllib.request.{urlopen,urlretrieve,build_opener.open},httplib2.Http.request,websockets.connect,websocket.create_connection,wget.download}", at: *url, rule: ssrf}
  - {call: "tornado.httpclient.{Async,}HTTPClient.fetch", at: [arg0, "kw:request"], rule: ssrf}
  - {call: "{http.client.HTTP{S,}Connection,urllib3.HTTP{S,}ConnectionPool,ftplib.FTP,telnetlib.Telnet}", at: [arg0, "kw:host"], rule: ssrf}
  - {call: "{selenium.webdriver.{Chrome,Firefox,Remote}.get,*.goto}", at: *url, rule: ssrf}
  - {call: pycurl.Curl.setopt, at: arg1, rule: ssrf, when: {at: arg0, isa: "pycurl.{Curl.,}URL"}}
  - {call: urllib.request.urlretrieve, at: [arg1, "kw:filename"], rule: path-traversal}
  - {call: [*get, *request, "httpx.{Client,AsyncClient}", aiohttp.TCPConnector], rule: tls-verification-off, when: {at: ["kw:verify", "kw:ssl", "kw:verify_ssl"], is: false}}
  - {set: requests.Session.verify, rule: tls-verification-off, when: {at: value, is: false}}
  - {set: "*.check_hostname", rule: tls-verification-off, when: {at: value, is: false}, unless: {at: receiver.verify_mode, isa: ssl.CERT_NONE}}
  - {call: ssl._create_unverified_context, rule: tls-verification-off}
  - {set: ["ssl._create_default_https_context", "*.verify_mode"], rule: tls-verification-off, when: {at: value, isa: "ssl.{CERT_NONE,_create_unverified_context}"}}
  - {call: "urllib3.{PoolManager,HTTPSConnectionPool}", rule: tls-verification-off, when: {at: "kw:cert_reqs", is: [CERT_NONE, NONE]}}
  # The host is fixed, but the caller picks any page on it, or any address if it is a proxy.
  - {call: "http.client.HTTP{S,}Connection.{request,putrequest}", at: &target [arg1, "kw:url"], rule: ssrf, severity: medium, confidence: medium, when: {at: *target, matches: '^\x00'}}
  - {call: "http.client.HTTP{S,}Connection.set_tunnel", at: [arg0, "kw:host"], rule: ssrf}
  - {call: "{smtplib.SMTP{,_SSL},imaplib.IMAP4{,_SSL},redis.{,Strict}Redis,redis.{,Redis.,StrictRedis.}from_url}", at: [arg0, "kw:host", "kw:url"], rule: ssrf, severity: medium, confidence: low} # mostly a setting for administrators
  - {call: xmlrpc.client.ServerProxy, at: [arg0, "kw:uri"], rule: ssrf}
  - {call: socket.create_connection, at: arg0.0, rule: ssrf, severity: medium, confidence: medium}
  - {call: ["git.Repo.clone_from", pdfkit.from_url, imgkit.from_url, feedparser.parse, newspaper.Article, "yt_dlp.YoutubeDL.{download,extract_info}", trafilatura.fetch_url], at: *url, rule: ssrf, confidence: medium}
  - {call: weasyprint.HTML, at: "kw:url", rule: ssrf, unless: {at: "kw:url_fetcher"}}
  # The renderer loads whatever the page links to.
  - {call: [pdfkit.from_string, imgkit.from_string], at: arg0, rule: ssrf, severity: medium, confidence: medium, when: {at: arg0, matches: '^\x00$'}}
flows:
  - {call: "{urllib.request.Request,tornado.httpclient.HTTPRequest}", from: *url, as: same}
  - {call: "{urllib.parse.{urlparse,urlsplit,urlunparse,urlunsplit,urldefrag},urllib3.util.parse_url,yarl.URL,httpx.URL}", from: *url}
  - {call: "urllib.parse.ParseResult.{netloc,hostname,host}", from: receiver, as: host}
  - {call: "{urllib.parse.{unquote*,parse_qs,parse_qsl},urllib.request.url2pathname,requests.utils.unquote}", from: arg0, as: decoded}
  - {call: "socket.{gethostbyname,getaddrinfo}", from: arg0, clears: [xss, sql-injection, command-injection, path-traversal]}
  - {call: "{http.cookies,Cookie}.SimpleCookie", from: arg0, as: decoded}
  - {call: "{http.cookies,Cookie}.SimpleCookie.load", from: arg0, to: receiver, as: decoded}
sanitizers:
  - {call: "{urllib.parse.{quote,quote_plus,urlencode},requests.utils.quote}", from: arg0, escapes: url}
builtins:
  - {call: urllib.parse.urljoin, does: url-resolve, with: [arg0, arg1]}
