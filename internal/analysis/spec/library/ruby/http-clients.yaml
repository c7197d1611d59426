library: http-clients
language: ruby
types:
  URI.Generic: ["{URI,URI.{parse,join},Addressable.URI.{parse,heuristic_parse}}"]
  Net.HTTP: [Net.HTTP.start]
  HTTP: ["HTTP.{headers,timeout,follow,auth,basic_auth,accept,via}"]
sinks:
  - {call: "Net.HTTP.{get,get_response,get_print,post,post_form}", at: arg0, rule: ssrf, unless: {at: receiver, tagged: connected}}
  - {call: "{Net.HTTP,Net.HTTP.start,Net.FTP,Net.FTP.open,TCPSocket,TCPSocket.open,Socket.tcp}", at: arg0, rule: ssrf}
  - call: &clients "{{HTTParty,RestClient,Faraday,HTTP,HTTPX,Excon,Typhoeus,Curl,HTTPClient}.{get,post,put,patch,delete,head},Faraday,Excon,Typhoeus.Request,RestClient.{Resource,Request,Request.execute},URI.open,OpenURI.open_uri,Down.{download,open},Mechanize.get}"
    at: [arg0, "kw:url"]
    rule: ssrf
  - {call: "{open,Kernel.open}", at: arg0, rule: ssrf, when: {at: arg0, matches: '^https?:'}}
  - {call: "URI.Generic.{open,read}", at: receiver, rule: ssrf}
  - {set: ["Net.HTTP.verify_mode", "*.verify_mode"], rule: tls-verification-off, when: {at: value, isa: OpenSSL.SSL.VERIFY_NONE}}
  - {call: [*clients, Net.HTTP.start], rule: tls-verification-off, when: {at: ["kw:verify_mode", "kw:ssl_verify_mode", "kw:verify_ssl"], isa: OpenSSL.SSL.VERIFY_NONE}}
  - {call: *clients, rule: tls-verification-off, when: {at: ["kw:verify", "kw:verify_ssl", "kw:ssl.verify", "kw:ssl_verify_peer", "kw:ssl_verifypeer"], is: false}}
  - {call: ["HTTPClient.{get,post}_content", Git.clone, MetaInspector, "Ferrum.Browser.{go_to,goto}"], at: arg0, rule: ssrf}
  # These take an address or a file, and an upload is neither.
  - {call: MiniMagick.Image.open, at: arg0, rule: ssrf, confidence: low}
  # The renderer loads whatever the page links to.
  - {call: [PDFKit, IMGKit, Grover, "WickedPdf.pdf_from_{string,url}"], at: arg0, rule: ssrf, severity: medium, confidence: medium, when: {at: arg0, matches: '^\x00$'}}
tags:
  - {call: "{Net.HTTP,Net.HTTP.start}", tag: connected, "on": return}
flows:
  - {call: "{URI,URI.parse,Addressable.URI.{parse,heuristic_parse}}", from: arg0}
  - {call: URI.Generic.path, from: receiver, clears: ssrf}
  - {call: "URI.Generic.{host,hostname}", from: receiver, as: host}
  - {call: "{Resolv.getaddress*,IPSocket.getaddress}", from: arg0, clears: [xss, sql-injection, command-injection, path-traversal]}
guards:
  - {call: "*.{private?,loopback?}", at: receiver, accepts: false, clears: ssrf}
builtins:
  - {call: URI.join, does: url-resolve, with: "arg0.."}
