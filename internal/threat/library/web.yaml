components:
  - id: http-api
    title: HTTP endpoint
    when: The code adds or changes a route that takes requests from outside.
    keywords: [endpoint, api, rest, route, controller, request handler, crud, json body, エンドポイント]
    entry_points: http
    rules: [debug-mode]
  - id: html-pages
    title: Server-rendered HTML
    when: The server puts data into HTML, through templates or by joining strings.
    keywords: [html, template, web page, profile page, jinja, erb, blade, razor, thymeleaf, handlebars, ejs, server rendered, xss, テンプレート]
    libraries: [jinja2, mako, ejs, pug, handlebars, express-handlebars, nunjucks, twig/twig, thymeleaf, spring-boot-starter-thymeleaf, freemarker, a-h/templ, haml, slim]
    files: ["**/templates/**/*.html", "*.erb", "*.blade.php", "*.twig", "*.cshtml", "*.jsp", "*.ejs", "*.hbs", "*.pug", "*.gohtml"]
    rules: [xss, template-injection]
  - id: browser-app
    title: Code in the browser
    when: JavaScript in the page renders data, stores it, or talks to other windows.
    keywords: [react, vue, angular, svelte, frontend, front end, single page, spa, dom, iframe, postmessage, local storage, localstorage, widget, フロントエンド]
    libraries: [react, vue, "@angular/core", svelte, next, nuxt, jquery, solid-js, preact]
  - id: forms
    title: Forms and cookie-authenticated actions
    when: A browser changes state on the server, and a cookie says who the user is.
    keywords: [form, csrf, submit button, settings page, フォーム]
    libraries: [flask-wtf, wtforms, django, rails, laravel/framework, csurf, csrf-csrf, gorilla/csrf, symfony/form]
    rules: [csrf-protection-off]
  - id: cors
    title: Cross-origin access
    when: Pages on another origin are allowed to call the API from a browser.
    keywords: [cors, cross origin, allowed origin, jsonp, クロスオリジン]
    libraries: [cors, "@fastify/cors", "@koa/cors", flask-cors, django-cors-headers, rack-cors, rs/cors, gin-contrib/cors, go-chi/cors]
    rules: [cors-credentials]
  - id: redirects
    title: Redirects and response headers
    when: A request chooses where the user is sent next, or part of a response header.
    keywords: [redirect, return url, return to, next url, short link, url shortener, deep link, response header, リダイレクト]
    routes: [redirect, goto]
    rules: [open-redirect, header-injection]
  - id: rich-text
    title: Rich text from users
    when: Users write Markdown or HTML that other users see.
    keywords: [markdown, rich text, wysiwyg, wiki, blog post, bio, bbcode, forum, comment + user, comment + post, comment + article, comment section, user review, マークダウン, コメント]
    routes: [comment, markdown, wiki]
    libraries: [marked, markdown-it, showdown, react-markdown, markdown, markdown2, mistune, redcarpet, kramdown, commonmarker, yuin/goldmark, russross/blackfriday, league/commonmark, markdig, quill, tinymce, "@tiptap/*", dompurify, bleach, sanitize-html]
  - id: graphql
    title: GraphQL API
    when: Clients compose their own queries against a schema.
    keywords: [graphql, apollo, gql]
    routes: [graphql]
    libraries: [graphql, "@apollo/server", "apollo-server*", "graphene*", strawberry-graphql, ariadne, 99designs/gqlgen, graphql-java, spring-boot-starter-graphql, "hotchocolate*", webonyx/graphql-php]
    files: ["*.graphql", "*.graphqls"]
  - id: websockets
    title: WebSockets and live updates
    when: A client keeps a connection open to send or receive messages.
    keywords: [websocket, web socket, socket io, real time, realtime, live update, server sent event, signalr, action cable, リアルタイム]
    entry_points: websocket
    libraries: [ws, socket.io, websockets, channels, flask-socketio, python-socketio, gorilla/websocket, coder/websocket, spring-boot-starter-websocket]
  - id: internal-services
    title: Calls between services
    when: One of your services calls another, over gRPC, RPC or internal HTTP.
    keywords: [grpc, rpc, microservice, internal service, internal api, service to service, service mesh, mtls, マイクロサービス]
    routes: [api internal, internal api]
    libraries: [grpcio, "@grpc/grpc-js", google.golang.org/grpc, connectrpc.com/connect, "io.grpc:*", grpc.aspnetcore, grpc]
    files: ["*.proto"]
  - id: caching
    title: Caches and CDNs
    when: Responses or computed values are stored and served again.
    keywords: [cache, cdn, memcached, memoize, varnish, cloudfront, キャッシュ]
    libraries: [flask-caching, django-redis, pymemcache, node-cache, cache-manager, apicache, dalli, spring-boot-starter-cache, bradfitz/gomemcache]
  - id: reverse-proxy
    title: Proxies and client addresses
    when: The application sits behind a proxy, acts as one, or decides by the client's address or the Host header.
    keywords: [proxy, nginx, load balancer, api gateway, forwarded for, client ip, ip address, ip allowlist, rate limit, ingress, プロキシ]
    routes: [proxy]
    libraries: [http-proxy, http-proxy-middleware, express-rate-limit, flask-limiter, rack-attack, yarp.reverseproxy, "spring-cloud-starter-gateway*"]
    files: [nginx.conf, Caddyfile, haproxy.cfg]

threats:
  - id: route-without-authentication
    title: A route is left outside authentication
    components: [http-api]
    severity: high
    stride: [spoofing, elevation-of-privilege]
    cwe: [CWE-306]
    owasp: [A07:2025]
    rules: [broken-access-control]
    attack: A new route lacks the decorator that its neighbours have, or is mounted ahead of the sign-in middleware, so anyone can call it.
    countermeasures: [deny-by-default]
  - id: mass-assignment
    title: The request sets fields that it should not
    components: [http-api, forms, account-management]
    severity: high
    stride: [tampering, elevation-of-privilege]
    cwe: [CWE-915]
    rules: [mass-assignment]
    attack: The body is copied whole onto a record, so the caller adds `role`, `owner_id` or `balance` to it.
    countermeasures: [list-writable-fields]
  - id: excess-fields-returned
    title: The response holds more than the screen shows
    components: [http-api]
    severity: medium
    stride: [information-disclosure]
    cwe: [CWE-213]
    attack: A whole record is serialized, and the raw JSON gives away password hashes, tokens or other users' addresses.
    countermeasures: [list-returned-fields]
  - id: unbounded-request
    title: One request asks for unlimited work
    components: [http-api, search]
    severity: medium
    stride: [denial-of-service]
    cwe: [CWE-770]
    rules: [resource-exhaustion]
    attack: A huge body, a list of a million ids or `limit=9999999` holds a worker and its memory until the service stalls.
    countermeasures: [bound-request-size]
  - id: type-confusion
    title: A value arrives with the wrong type
    components: [http-api]
    severity: medium
    stride: [tampering]
    cwe: [CWE-1287]
    attack: A list, object or boolean is sent where a string was expected, and passes a length check or a loose comparison.
    countermeasures: [validate-with-schema]
  - id: debug-output
    title: Errors and debug pages reach the caller
    components: [http-api, deployment]
    severity: medium
    stride: [information-disclosure]
    cwe: [CWE-209, CWE-489]
    owasp: [A02:2025]
    rules: [data-exposure, debug-mode]
    attack: A malformed request returns a stack trace, settings or an interactive debugger that runs code.
    countermeasures: [generic-errors]
  - id: html-injection
    title: Data becomes script in a page
    components: [html-pages]
    severity: high
    stride: [tampering, elevation-of-privilege]
    cwe: [CWE-79]
    owasp: [A05:2025]
    rules: [xss]
    attack: A name or search term is written without escaping, or into a script block or bare attribute, and runs in the session of whoever views it.
    countermeasures: [escape-for-context, content-security-policy]
  - id: template-from-input
    title: Input is compiled as a template
    components: [html-pages, email-sending, document-rendering, dynamic-code]
    severity: critical
    stride: [elevation-of-privilege]
    cwe: [CWE-1336]
    owasp: [A05:2025]
    rules: [template-injection]
    attack: User text is joined into the template's source, so `{{ ... }}` in it reaches the engine's objects and from there the operating system.
    countermeasures: [fixed-templates]
  - id: clickjacking
    title: The page is framed by another site
    components: [html-pages, forms]
    severity: low
    stride: [tampering]
    cwe: [CWE-1021]
    attack: A hostile page lays an invisible frame of yours under its own button, and the user's click confirms an action.
    countermeasures: [forbid-framing]
  - id: dom-injection
    title: Browser code writes data as HTML
    components: [browser-app]
    severity: high
    stride: [tampering, elevation-of-privilege]
    cwe: [CWE-79]
    owasp: [A05:2025]
    rules: [xss]
    attack: The URL's fragment or an API field reaches `innerHTML`, `v-html` or `dangerouslySetInnerHTML`, and its event handlers run.
    countermeasures: [write-text-nodes, content-security-policy]
  - id: script-url
    title: A user's link runs script
    components: [browser-app, rich-text, html-pages]
    severity: medium
    stride: [tampering]
    cwe: [CWE-83]
    attack: A profile's website is `javascript:...`, which HTML escaping leaves intact and a click runs.
    countermeasures: [allow-link-schemes]
  - id: foreign-window-message
    title: A message from any window is trusted
    components: [browser-app]
    severity: medium
    stride: [spoofing, information-disclosure]
    cwe: [CWE-346]
    attack: A hostile page opens yours and posts commands to a listener that ignores the sender, or receives a token that was posted to `*`.
    countermeasures: [check-message-origin]
  - id: secret-in-bundle
    title: A server key ships to the browser
    components: [browser-app, secrets-management]
    severity: high
    stride: [information-disclosure]
    cwe: [CWE-540]
    rules: [secret]
    attack: A key in client code, or in a variable with a prefix such as `NEXT_PUBLIC_` or `VITE_`, is read from the bundle by any visitor.
    countermeasures: [keep-keys-on-server]
  - id: third-party-script
    title: A hosted script changes under you
    components: [browser-app, html-pages]
    severity: medium
    stride: [tampering]
    cwe: [CWE-830]
    owasp: [A08:2025]
    attack: Whoever takes over a CDN path or its domain runs code on your pages, the sign-in and payment ones included.
    countermeasures: [pin-hosted-scripts]
  - id: cross-site-request
    title: Another site submits the form
    components: [forms]
    severity: high
    stride: [spoofing, tampering]
    cwe: [CWE-352]
    owasp: [A01:2025]
    rules: [csrf-protection-off]
    attack: A hostile page posts to your route, and the browser adds the victim's cookie, so the change is made in their name.
    countermeasures: [csrf-protection, cookie-attributes]
  - id: state-change-by-get
    title: A link changes state
    components: [forms]
    severity: medium
    stride: [tampering]
    cwe: [CWE-650]
    attack: A delete or approve action answers GET, which CSRF checks skip and `SameSite=Lax` permits, so following a link performs it.
    countermeasures: [safe-methods-read-only]
  - id: reflected-origin
    title: Any origin may read authenticated responses
    components: [cors]
    severity: high
    stride: [information-disclosure]
    cwe: [CWE-942]
    owasp: [A02:2025]
    rules: [cors-credentials]
    attack: The server echoes the Origin header and allows credentials, so any page that the victim visits reads their data.
    countermeasures: [exact-origins]
  - id: loose-origin-match
    title: The origin check matches a lookalike
    components: [cors]
    severity: medium
    stride: [spoofing]
    cwe: [CWE-346]
    attack: A prefix, suffix or unanchored pattern accepts `example.com.evil.test` or `notexample.com`, or `null` lets a sandboxed frame in.
    countermeasures: [exact-origins]
  - id: preflight-skipped
    title: A JSON route is called without a preflight
    components: [cors]
    severity: medium
    stride: [tampering]
    cwe: [CWE-352]
    attack: The route parses JSON whatever the content type, so a `text/plain` form from another site reaches it and CORS is never asked.
    countermeasures: [require-json-type]
  - id: open-redirect
    title: Your link leads to the attacker's site
    components: [redirects, password-login, oauth-client]
    severity: medium
    stride: [spoofing]
    cwe: [CWE-601]
    rules: [open-redirect]
    attack: "`?next=//evil.test` sends the user from your real sign-in to a copy of it, or carries a token there."
    countermeasures: [local-redirects]
  - id: response-header-injection
    title: Input adds a response header
    components: [redirects, file-download]
    severity: medium
    stride: [tampering]
    cwe: [CWE-113]
    rules: [header-injection]
    attack: A line break or quote in a file name or location ends the header, and what follows sets a cookie or renames the download.
    countermeasures: [encode-header-values]
  - id: markup-passes-through
    title: Stored markup runs for every reader
    components: [rich-text]
    severity: high
    stride: [tampering, elevation-of-privilege]
    cwe: [CWE-79]
    owasp: [A05:2025]
    rules: [xss]
    attack: The Markdown renderer keeps raw HTML, or text is altered after it was sanitized, so one comment runs script for an administrator.
    countermeasures: [sanitize-html-last, content-security-policy]
  - id: costly-graphql-query
    title: One query fans out without limit
    components: [graphql]
    severity: medium
    stride: [denial-of-service]
    cwe: [CWE-770]
    attack: A query follows a cycle such as author, posts, author many levels deep, and makes millions of database reads.
    countermeasures: [limit-query-cost]
  - id: graphql-side-door
    title: A nested field skips the access check
    components: [graphql]
    severity: high
    stride: [information-disclosure, elevation-of-privilege]
    cwe: [CWE-863]
    owasp: [A01:2025]
    attack: The top-level query is guarded, but the same object is reached through another type's edge or through `node(id)`.
    countermeasures: [authorize-in-loaders]
  - id: graphql-batched-guessing
    title: Aliases get round the rate limit
    components: [graphql]
    severity: medium
    stride: [spoofing]
    cwe: [CWE-307]
    attack: One HTTP request holds a thousand aliased sign-in or code checks, and the limiter counts one.
    countermeasures: [limit-query-cost, throttle-guesses]
  - id: socket-hijack
    title: Another site opens the socket as the user
    components: [websockets]
    severity: high
    stride: [spoofing, information-disclosure]
    cwe: [CWE-1385]
    attack: CORS does not cover the handshake, so a hostile page connects with the victim's cookie and both sends and reads.
    countermeasures: [check-socket-origin]
  - id: foreign-channel
    title: A client joins someone else's channel
    components: [websockets]
    severity: high
    stride: [information-disclosure]
    cwe: [CWE-862]
    owasp: [A01:2025]
    attack: Only the connection is authenticated, so a message that names another user's room subscribes to it, even after sign-out.
    countermeasures: [authorize-each-message]
  - id: socket-flood
    title: Open connections exhaust the server
    components: [websockets]
    severity: medium
    stride: [denial-of-service]
    cwe: [CWE-770]
    attack: A client opens thousands of sockets, sends giant frames, or stops reading so that its send buffer grows for ever.
    countermeasures: [bound-connections]
  - id: trusted-network
    title: A service trusts whoever can reach it
    components: [internal-services]
    severity: high
    stride: [spoofing, elevation-of-privilege]
    cwe: [CWE-306]
    attack: One forged server-side request or one compromised pod calls the internal API, which asks for no credential.
    countermeasures: [authenticate-services]
  - id: forged-identity-header
    title: The caller supplies the gateway's identity header
    components: [internal-services, reverse-proxy]
    severity: high
    stride: [spoofing]
    cwe: [CWE-290]
    attack: The backend believes `X-User-Id`, and the gateway passes on a copy that the client sent, or can be bypassed.
    countermeasures: [strip-proxy-headers, pass-user-identity]
  - id: cleartext-internal-traffic
    title: Internal traffic is not encrypted
    components: [internal-services]
    severity: medium
    stride: [information-disclosure, tampering]
    cwe: [CWE-319]
    owasp: [A04:2025]
    attack: Anyone with a foothold on the network reads bearer tokens from plain gRPC, HTTP or database connections.
    countermeasures: [verify-tls]
  - id: private-response-cached
    title: One user's response is served to another
    components: [caching]
    severity: high
    stride: [information-disclosure]
    cwe: [CWE-524]
    attack: The key omits the user or tenant, or the CDN stores `/account/x.css` by its ending, and the next visitor gets the victim's page.
    countermeasures: [private-cache-keys]
  - id: cache-poisoning
    title: An unkeyed input poisons the cache
    components: [caching]
    severity: medium
    stride: [tampering]
    cwe: [CWE-349]
    attack: A header such as `X-Forwarded-Host` shapes the response but not the key, so the attacker's version is served to everyone.
    countermeasures: [private-cache-keys, configured-base-url]
  - id: forged-client-address
    title: The client chooses its own address
    components: [reverse-proxy]
    severity: medium
    stride: [spoofing, repudiation]
    cwe: [CWE-348]
    attack: The first value of `X-Forwarded-For` is believed, so the caller picks a new one for each try, or one on the allowlist.
    countermeasures: [strip-proxy-headers]
  - id: proxy-path-disagreement
    title: The proxy and the application read a path differently
    components: [reverse-proxy]
    severity: high
    stride: [elevation-of-privilege]
    cwe: [CWE-436]
    attack: The proxy blocks `/admin`, but passes `/public/..;/admin` or `/%61dmin`, which the application resolves to the same route.
    countermeasures: [deny-by-default]
  - id: request-smuggling
    title: A request hides inside another
    components: [reverse-proxy]
    severity: high
    stride: [tampering, spoofing]
    cwe: [CWE-444]
    attack: The proxy and backend disagree on where a body ends, so its tail becomes the start of the next user's request.
    countermeasures: [strict-http-framing]

countermeasures:
  - id: deny-by-default
    title: Deny by default, in the application
    effort: medium
    asvs: [8.2.1, 8.3.1]
    how: Attach authentication to the router and mark public routes one by one. Add a test that calls every route with no credentials. `sluice routes` shows each route's guards.
  - id: list-writable-fields
    title: List the fields that a request may set
    effort: low
    asvs: [15.3.3, 8.2.3]
    how: Bind the body to a type made for this action, never to the stored model. Take owner, tenant and role from the session.
  - id: list-returned-fields
    title: List the fields that a response holds
    effort: low
    asvs: [15.3.1, 8.2.3]
    how: Serialize through a response type that names each field, so that a new column stays private until someone adds it.
  - id: bound-request-size
    title: Bound bodies, lists and pages
    effort: low
    asvs: [15.2.2, 2.4.1]
    how: Cap the body before parsing it, cap list lengths and page size on the server, and give each request a deadline and each caller a rate.
  - id: validate-with-schema
    title: Parse input with a strict schema
    effort: low
    asvs: [2.2.1, 2.2.2, 15.3.5]
    how: Declare each field's type, length and range, reject unknown fields, and use only the parsed value afterwards. Compare with strict equality.
  - id: generic-errors
    title: Keep error detail in the log
    effort: low
    asvs: [16.5.1, 13.4.2]
    how: Have one last handler log the error and return a fixed message with a request id. Make debug mode off unless a local setting turns it on.
  - id: escape-for-context
    title: Let the template engine escape
    effort: low
    asvs: [1.2.1, 1.2.3]
    how: Keep auto-escaping on, quote every attribute, and never mark user data as safe or raw. Hand data to scripts through the framework's JSON helper.
  - id: content-security-policy
    title: Send a strict Content Security Policy
    effort: medium
    asvs: [3.4.3]
    how: Allow scripts by a per-response nonce or by hash, without `unsafe-inline`, and set `object-src` and `base-uri` to `'none'`. Try it in report-only mode first.
  - id: fixed-templates
    title: Keep templates fixed, and pass data as variables
    effort: low
    asvs: [1.3.7]
    how: Load templates from files in the repository. If customers must edit them, use a logic-free engine such as Mustache, and give it plain strings only.
  - id: forbid-framing
    title: Forbid framing
    effort: low
    asvs: [3.4.6]
    how: Send `frame-ancestors 'none'` in the Content Security Policy header, or name the exact origins that may embed the page.
  - id: write-text-nodes
    title: Write data as text
    effort: low
    asvs: [3.2.2]
    how: Use `textContent` or the framework's ordinary binding. Where HTML is needed, pass it through DOMPurify at the point of insertion.
  - id: allow-link-schemes
    title: Allow only web schemes in links
    effort: low
    asvs: [1.2.2]
    how: Parse the URL and accept `https`, `http` and `mailto` alone, before it reaches `href`, `src` or `location`.
  - id: check-message-origin
    title: Name the origin at both ends of postMessage
    effort: low
    asvs: [3.5.5]
    how: Compare `event.origin` with an exact value before reading the data, check the data's shape, and always post to a named origin.
  - id: keep-keys-on-server
    title: Keep keys on the server
    effort: medium
    asvs: [13.3.1, 10.1.1]
    how: Call the provider from a backend route that authenticates the user. Search the built bundle for keys in CI, and rotate any that has shipped.
  - id: pin-hosted-scripts
    title: Serve scripts yourself, or pin them
    effort: low
    asvs: [3.6.1]
    how: Bundle the library, or load an exact version with an `integrity` hash. Keep third-party tags off sign-in and payment pages.
  - id: csrf-protection
    title: Keep CSRF protection on
    effort: low
    asvs: [3.5.1]
    how: Use the framework's token or origin check on every route that a cookie authenticates. Exempt only routes that verify a signature instead.
  - id: safe-methods-read-only
    title: Change nothing on GET
    effort: low
    asvs: [3.5.3]
    how: Register actions for POST, PUT, PATCH or DELETE alone. Have a link in an email open a page that asks for confirmation.
  - id: exact-origins
    title: List allowed origins exactly
    effort: low
    asvs: [3.4.2]
    how: Compare scheme, host and port with a fixed set, never allow `null`, and send `Vary` with `Origin`. Use `*` only for public data without credentials.
  - id: require-json-type
    title: Require the JSON content type
    effort: low
    asvs: [3.5.2]
    how: Answer 415 unless the type is `application/json`, or require a custom header, so that a browser must send a preflight.
  - id: local-redirects
    title: Redirect only to known places
    effort: low
    asvs: [3.7.2]
    how: Resolve the target against your own base URL and require the same origin, or look it up by key. A test for a leading slash lets `//host` and `/\host` through.
  - id: encode-header-values
    title: Build headers with the framework's helpers
    effort: low
    asvs: [5.4.2, 4.2.4]
    how: Refuse control characters in any header value, and set download names with the helper that quotes and percent-encodes them.
  - id: sanitize-html-last
    title: Sanitize rendered HTML as the last step
    effort: low
    asvs: [1.3.1, 1.3.5]
    how: Turn raw HTML off in the renderer, pass its output through a maintained allowlist sanitizer such as DOMPurify, nh3 or bluemonday, and change nothing afterwards.
  - id: limit-query-cost
    title: Limit a query's depth, aliases and cost
    effort: medium
    asvs: [4.3.1, 4.3.2]
    how: Score the query before running it and refuse it above a budget, and require a page size on each list. For your own clients, accept only persisted queries and turn introspection off.
  - id: authorize-in-loaders
    title: Authorize where objects are loaded
    effort: medium
    asvs: [8.2.2, 8.2.3]
    how: Put the check in the data layer that every resolver uses, make loaders per request, and guard sensitive fields on the type itself.
  - id: check-socket-origin
    title: Check the handshake's origin and credentials
    effort: low
    asvs: [4.4.2, 4.4.4]
    how: Refuse the upgrade unless Origin is on a fixed list and the session is valid, or exchange a single-use ticket fetched over HTTPS.
  - id: authorize-each-message
    title: Authorize each subscription and message
    effort: medium
    asvs: [8.2.2, 7.4.1]
    how: Take the user from the connection, check their right to the named channel each time, and close their sockets when the session ends.
  - id: bound-connections
    title: Bound connections and frames
    effort: low
    asvs: [2.4.1, 15.2.2]
    how: Cap frame size, messages a second and sockets per user. Drop a client that is idle or whose send queue is full.
  - id: authenticate-services
    title: Give each service its own identity
    effort: high
    asvs: [13.2.1, 12.3.5]
    how: Require mutual TLS or a short-lived token with the callee as its audience, and list which services may call each method.
  - id: pass-user-identity
    title: Pass the user on in a signed token
    effort: medium
    asvs: [8.3.3]
    how: Have the gateway mint a short-lived signed token for the user, and have each service verify it and decide by that user's rights.
  - id: strip-proxy-headers
    title: Trust forwarded headers only from your proxy
    effort: low
    asvs: [4.1.3, 15.3.4]
    how: Overwrite forwarding and identity headers at the edge. Tell the framework the exact proxy addresses or hop count, and make the backend unreachable any other way.
  - id: verify-tls
    title: Use TLS, and verify the certificate
    effort: low
    asvs: [12.3.1, 12.3.2, 12.3.4]
    how: Leave certificate and host name checks on. For a private authority, add its certificate to that one client's trust store.
  - id: private-cache-keys
    title: Key the cache by everything that shapes the answer
    effort: medium
    asvs: [14.2.2, 14.2.5, 14.3.2]
    how: Put the user, the tenant and each header that is read into the key. Mark authenticated responses `no-store`, and let the CDN cache by those headers, not by file ending.
  - id: configured-base-url
    title: Build links from a configured base URL
    effort: low
    asvs: [4.1.3, 2.2.1]
    how: Take the site's address from settings, never from `Host` or `X-Forwarded-Host`, and refuse requests for hosts that you do not serve.
  - id: strict-http-framing
    title: Refuse ambiguous requests at the edge
    effort: medium
    asvs: [4.2.1, 4.2.2]
    how: Reject a request with both `Content-Length` and `Transfer-Encoding`, speak HTTP/2 to the backend where you can, and drop hop-by-hop headers in a proxy of your own.
