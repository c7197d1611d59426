# A cookie that holds a session is readable by scripts unless it says otherwise. Each framework's spec covers an explicit False.
library: cookies
language: python
sinks:
  - call:
      - "{flask.Response,starlette.responses.Response,aiohttp.web.Response,bottle.response,pyramid.response.Response}.set_cookie"
      - "django.http.HttpResponse.set{,_signed}_cookie"
      - "tornado.web.RequestHandler.set_{,secure_,signed_}cookie"
    rule: insecure-cookie
    severity: low
    when: {at: &name [arg0, "kw:key", "kw:name"], matches: '(?i)sess|token|auth($|[^o]|oriz)|jwt|(^|[^a-z])sid$'}
    unless:
      - {at: ["kw:httponly", "kw:*", arg7]}
      - {at: "kw:secure", is: false}
      - {at: *name, matches: '(?i)[cx]srf'}
      - {at: [arg1, "kw:value"], is: ""}
      - {at: ["kw:max_age", "kw:expires"], is: 0}
