library: next
language: javascript
imports:
  next: [next, next/server, next/navigation, next/headers, next/router, "@vercel/node"]
  remix: ["@remix-run/node", "@remix-run/react", "@remix-run/server-runtime", "@remix-run/cloudflare", react-router, react-router-dom]
  svelte: ["@sveltejs/kit"]
types:
  Request: [next.NextRequest, Request.clone, web.Event.request]
  Response: [next.NextResponse]
  URL: [Request.nextUrl, web.Event.url]
  express.Request: ["next.{NextApiRequest,VercelRequest}", web.Event.req]
  express.Response: ["next.{NextApiResponse,VercelResponse}", web.Event.res]
  web.Event: [next.GetServerSidePropsContext, "remix.{Loader,Action}{,Function}Args", svelte.RequestEvent, astro.APIContext]
sources:
  - {at: [Request.json, "h3.{readBody,readValidatedBody}", readBody], holds: data}
  - {at: ["Request.{url,text,formData,body,arrayBuffer,blob}", "Request.{headers,cookies}.{get,getAll,entries}", "Request.nextUrl.{searchParams,search,pathname}"]}
  - {at: ["web.Event.{params,query,searchParams}", "web.Event.url.{searchParams,search,pathname}", "web.Event.cookies.get", "next.{headers,cookies}.get"]}
  - {at: ["h3.{getQuery,getRouterParam*,getHeader,getRequestHeader,getCookie,readRawBody,readFormData,readMultipartFormData}", "{getQuery,getRouterParam,getRouterParams,readMultipartFormData}", h3.H3Event.context.params]}
neutral: [Response.json]
sinks:
  - {call: [Response.redirect, web.Event.redirect, "next.{redirect,permanentRedirect}", "remix.{redirect,redirectDocument}"], at: arg0, rule: open-redirect}
  - {call: [svelte.redirect, h3.sendRedirect, sendRedirect], at: arg1, rule: open-redirect}
  - {call: &response [Response, next.NextResponse], at: [arg1.headers.Location, arg1.headers.location], rule: open-redirect}
  - {call: *response, at: arg0, rule: xss, when: {at: [arg1.headers.Content-Type, arg1.headers.content-type], matches: "html|svg"}}
  - {call: next.NextResponse.rewrite, at: arg0, rule: ssrf}
  - {call: "{h3.,}{proxyRequest,sendProxy}", at: arg1, rule: ssrf}
entries:
  - {file: "**/app/**/route.{js,ts,jsx,tsx}", methods: &verbs "{GET,POST,PUT,PATCH,DELETE,HEAD,OPTIONS}", params: [next.NextRequest, web.Event]}
  - {file: "**/pages/api/**", methods: default, params: [express.Request, express.Response]}
  - {file: "**/app/**/page.{js,ts,jsx,tsx}", methods: default, params: web.Event, method: GET}
  - {file: "**/pages/**", methods: getServerSideProps, params: web.Event, method: GET, returns: {at: return.redirect.destination, rule: open-redirect}}
  - {file: "{,**/src/}middleware.{js,ts}", methods: "{middleware,default}", params: next.NextRequest}
  - {file: "{,**/src/}proxy.{js,ts}", methods: proxy, params: next.NextRequest}
  - {file: "**/routes/**", methods: "{loader,action}", params: web.Event}
  - {file: "**/+server.{js,ts}", methods: *verbs, params: web.Event}
  - {file: "**/+{page,layout}.server.{js,ts}", methods: load, params: web.Event, method: GET}
  - {annotation: use-server, rest: text, method: POST}
  - {call: [Deno.serve, Bun.serve], handlers: [last, arg0.fetch], params: Request}
  - {named: ["req|request", env], params: Request}
  - {file: "**/src/pages/**", methods: *verbs, params: web.Event}
  # Every function but "load" is a form's action.
  - {file: "**/+page.server.{js,ts}", methods: ["[a-km-z]*", "l[a-np-z]*", "lo[b-z]*"], params: web.Event, method: POST}
  - {call: "{h3.,}{defineEventHandler,eventHandler}", handlers: arg0, params: h3.H3Event}
builtins:
  - {call: "next.{notFound,redirect,permanentRedirect,forbidden,unauthorized}", does: exit}
  - {call: "svelte.{error,redirect}", does: exit}
