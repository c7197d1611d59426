library: System.Net
language: csharp

imports:
  System.Net: [global]
  System.Net.Http: [global]

types:
  System.Net.Http.HttpClient: "{*,System.Net.Http.IHttpClientFactory}.CreateClient"
  System.Net.HttpListenerContext: "System.Net.HttpListener.{GetContext,GetContextAsync,EndGetContext}"
  System.Net.HttpListenerRequest: System.Net.HttpListenerContext.Request
  System.Net.HttpListenerResponse: System.Net.HttpListenerContext.Response
  System.Uri: System.UriBuilder.Uri

builtins:
  - {call: System.Uri, does: url-resolve, with: [arg0, arg1], when: {at: arg1}, unless: {at: arg1, isa: "System.UriKind.{Absolute,Relative,RelativeOrAbsolute}"}}
  - {call: System.UriBuilder, does: text, with: arg1, when: {at: arg1}}
  - {call: "System.Uri{,Builder}", does: text, with: arg0, when: {at: arg0}}

flows:
  - {call: "System.Uri.{Host,DnsSafeHost,IdnHost,Authority}", from: receiver, as: host}
  - {call: "System.Uri.{AbsoluteUri,OriginalString}", from: receiver, as: same}
  - {call: "*.{SetQueryParam,SetQueryParams,AppendQueryParam,AppendPathSegment,AppendPathSegments,WithOAuthBearerToken,WithHeader}", from: receiver, as: same}
  # An address stands for its host, so that testing it clears the URL.
  - {call: ["System.Net.Dns.GetHost{Addresses,Entry}{,Async}", System.Net.IPAddress.Parse], from: arg0, as: host, clears: &addressed [sql-injection, nosql-injection, command-injection, argument-injection, code-injection, ldap-injection, xpath-injection, header-injection, path-traversal, regex-injection, xss]}
  - {call: System.Net.IPAddress.TryParse, from: arg0, to: arg1, as: host, clears: *addressed}
  - {call: System.Net.IPAddress.ToString, from: receiver, clears: *addressed}

sanitizers:
  - {call: "System.Uri.{AbsolutePath,PathAndQuery,Query,Fragment}", from: receiver, clears: ssrf}

guards:
  - {call: System.Uri.IsBaseOf, at: arg0, clears: [ssrf, open-redirect]}
  - {call: "System.Net.IPAddress.{,Try}Parse", at: arg0, clears: *addressed}
  - {call: System.Net.IPAddress.Parse, at: arg0, clears: *addressed, accepts: returning}
  - {call: System.Net.IPAddress.IsLoopback, at: arg0, clears: ssrf, accepts: false}

sinks:
  - rule: ssrf
    at: [arg0, kw:requestUri]
    call:
      - "System.Net.Http.HttpClient.{Get,Post,Put,Patch,Delete}*Async"
      - "System.Net.WebClient.{Download*,Upload*,OpenRead*,OpenWrite*}"
      - "System.Net.{,Http,Ftp}WebRequest.Create{,Http,Default}"
      - "System.Net.{Sockets.TcpClient,Sockets.TcpClient.Connect*,WebSockets.ClientWebSocket.ConnectAsync,Mail.SmtpClient}"
      - "{RestSharp.RestClient,RestSharp.RestClientOptions,RestSharp.RestRequest,Flurl.Http.FlurlClient,Grpc.Net.Client.GrpcChannel.ForAddress,HtmlAgilityPack.HtmlWeb.Load*}"
      - "*.{GetByteArrayAsync,GetFromJsonAsync,PostAsJsonAsync,PutAsJsonAsync}"
  - {call: System.Net.Http.HttpRequestMessage, at: [arg1, kw:requestUri], rule: ssrf}
  - {set: ["System.Net.Http.{HttpClient.BaseAddress,HttpRequestMessage.RequestUri}", System.UriBuilder.Host, System.Net.WebClient.BaseAddress], rule: ssrf}
  - {call: "System.Net.WebClient.{Download,Upload}File*", at: arg1, rule: path-traversal}
  - set: &callbacks "{*,System.Net.Http.HttpClientHandler,System.Net.ServicePointManager}.{ServerCertificateCustom,ServerCertificate,RemoteCertificate}ValidationCallback"
    rule: tls-verification-off
    when: {at: value, returns: true}
  - {set: *callbacks, rule: tls-verification-off, when: {at: value, isa: System.Net.Http.HttpClientHandler.DangerousAcceptAnyServerCertificateValidator}}
  - {call: System.Net.Security.SslStream, rule: tls-verification-off, when: {at: arg2, returns: true}}
  - {call: "{*,System.String}.{Get,Post,Put,Patch}JsonAsync", at: receiver, rule: ssrf} # Flurl

neutral:
  - "System.Net.Http.HttpClient.Send{,Async}"
  - "System.Uri.{Port,Scheme,IsAbsoluteUri,IsLoopback,IsWellFormed*}"
