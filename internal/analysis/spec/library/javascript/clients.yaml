library: clients
language: javascript
imports:
  fetch: [cross-fetch, isomorphic-fetch, isomorphic-unfetch, make-fetch-happen, ky]
  requestClient: [request, request-promise, request-promise-native, postman-request, "@cypress/request"]
  browser: [puppeteer, puppeteer-core, puppeteer-extra, playwright, playwright-core]
types:
  axios: ["axios.{create,AxiosInstance,default}"]
  got: ["got.{extend,got}"]
  requestClient: [requestClient.defaults]
  browser.Page: ["*.newPage"]
  filtering.Agent: ["request-filtering-agent.{useAgent,RequestFiltering*Agent,global*Agent}", ssrf-req-filter]
sinks:
  - {call: [fetch, "fetch.{fetch,get,post}", globalThis.fetch, "undici.{fetch,request,stream,Client,Pool}", "ofetch.{ofetch,$fetch}", $fetch, "superagent{,.get,.post,.put,.patch,.del,.delete,.head}", "needle.{get,post,put,head}", "ws{,.WebSocket}"], at: arg0, rule: ssrf}
  # The built-in fetch ignores an agent.
  - {call: node-fetch, at: arg0, rule: ssrf, unless: &filtered {at: [last.agent, last.httpAgent, last.agent.http], isa: filtering.Agent}}
  - {call: "axios.{get,delete,head,options}", at: [arg0, arg1.baseURL], rule: ssrf, unless: *filtered}
  - {call: "axios.{post,put,patch}{,Form}", at: [arg0, arg2.baseURL], rule: ssrf, unless: *filtered}
  - {call: "axios{,.call,.request,.create}", at: [arg0, arg0.url, arg0.baseURL], rule: ssrf, unless: *filtered}
  - {call: "{got,requestClient}{,.call,.get,.post,.put,.patch,.del,.delete,.head,.stream}", at: [arg0, arg0.url, arg0.uri, arg0.baseUrl], rule: ssrf, unless: *filtered}
  - {call: "http.{get,request}", at: [arg0, arg0.host, arg0.hostname], rule: ssrf, unless: *filtered}
  - {call: [needle, needle.request], at: arg1, rule: ssrf}
  - {call: "{net,tls}.{connect,createConnection}", at: [arg0.host, arg1], rule: ssrf}
  - {call: [browser.Page.goto, "jsdom.JSDOM.fromURL"], at: arg0, rule: ssrf}
  - {call: "*.navigate", at: arg0.url, rule: ssrf}
  - {call: ["http-proxy.create{Proxy,ProxyServer,Server}.{web,ws}"], at: last.target, rule: ssrf}
  - {call: "browser.Page.{evaluate,evaluateHandle}", at: arg0, rule: code-injection}
  - call: ["http.{Agent,get,request}", tls.connect, "undici.Agent", "ws{,.WebSocket}", "{got,requestClient}{,.get,.post,.defaults,.extend}", nodemailer.createTransport]
    rule: tls-verification-off
    when: {at: [arg0.rejectUnauthorized, last.rejectUnauthorized, arg0.strictSSL, arg0.connect.rejectUnauthorized, last.https.rejectUnauthorized, arg0.tls.rejectUnauthorized], is: false}
  - {set: "*.NODE_TLS_REJECT_UNAUTHORIZED", rule: tls-verification-off, when: {at: value, is: [0, "0"]}}
  # The server's browser loads whatever the page links to.
  - {call: browser.Page.setContent, at: arg0, rule: ssrf, severity: medium, confidence: medium, when: {at: arg0, matches: '^\x00'}}
  - {call: [download, "link-preview-js.getLinkPreview", "rss-parser.parseURL", "probe-image-size"], at: arg0, rule: ssrf, when: {at: arg0, matches: '^(https?://)?\x00'}}
  - {call: [open-graph-scraper, "http-proxy-middleware.createProxyMiddleware"], at: [arg0.url, arg0.target], rule: ssrf}
flows:
  - {call: Request, from: arg0, as: same}
entries:
  - {call: http-proxy-middleware.createProxyMiddleware, handlers: last.router, params: express.Request, returns: {at: return, rule: ssrf}}
