library: django
language: python
types:
  django.http: ["django.http.{request,response}", django.shortcuts]
  django.http.HttpRequest: [django.core.handlers.wsgi.WSGIRequest, django.views.View.request]
  django.http.HttpResponse: ["django.http.{JsonResponse,HttpResponseRedirect,FileResponse,StreamingHttpResponse}", "django.shortcuts.{render,redirect}"]
  django.views.View: ["django.views.generic.{,base.,detail.,list.,edit.}*View", "django.contrib.auth.views.*View"]
  django.db.models.QuerySet: ["*.objects", django.db.models.Manager, "django.db.models.QuerySet.{all,filter,exclude,annotate,order_by,distinct,values*,select_*,prefetch_*,using,extra}"]
  django.forms.Form: [django.forms.ModelForm]
  django.core.files.storage.Storage: ["django.core.files.storage.{default_storage,FileSystemStorage}"]
scalars: ["django.forms.{,fields.}{Integer,Float,Decimal,Boolean,NullBoolean,Date,DateTime,Time,Duration,UUID,GenericIPAddress,Choice,TypedChoice,MultipleChoice}Field"]
sources:
  - {at: "django.http.HttpRequest.{GET,POST,COOKIES,META,headers,body,read,readline,readlines}"}
  # Django keeps only the last part of an upload's name.
  - {at: django.http.HttpRequest.FILES, clears: path-traversal}
  - {at: "django.http.HttpRequest.{path,path_info}", clears: open-redirect, weak: true, routed: true}
  - {at: "django.http.HttpRequest.get_full_path*", clears: [open-redirect, xss], weak: true}
  - {at: django.views.View.kwargs, weak: true}
  - {at: django.forms.Form.cleaned_data, weak: true, typed: true}
neutral:
  - "django.db.models.{QuerySet.*,Q,F,Value,When,Case}"
  - "django.{shortcuts.{render,render_to_response,get_*_or_404},urls.{reverse,reverse_lazy},core.urlresolvers.reverse,http.JsonResponse}"
  - "django.{template.loader.*,template.response.TemplateResponse,contrib.messages.*,contrib.auth.*,core.paginator.Paginator,apps.apps.get_model,core.cache.cache.*}"
  - "django.forms.Form.{save,errors,instance,fields}"
  - "django.core.files.storage.Storage.*"
  - "django.{db.models.{Subquery,Exists,OuterRef,Prefetch,Count,Sum,Avg,Min,Max,functions.*},contrib.postgres.search.*,core.validators.*}"
sinks:
  - {call: "django.db.models.{QuerySet.raw,expressions.RawSQL}", at: [arg0, "kw:raw_query", "kw:sql"], rule: sql-injection}
  - {call: "{django.db.models.QuerySet,*}.extra", at: [arg0.*, arg1, "kw:select.*", "kw:where", "kw:tables", "kw:order_by"], rule: sql-injection}
  - {call: django.db.models.Func, at: ["kw:template", "kw:function"], rule: sql-injection}
  - call: "django.http.{HttpResponse,HttpResponse{BadRequest,NotFound,Forbidden,Gone,ServerError}}"
    at: [arg0, "kw:content"]
    rule: xss
    unless: {at: [arg1, "kw:content_type", "kw:mimetype", "kw:headers.Content-Type"], matches: '(?i)^(\x00|application/[^x]|application/x-|image/[^s]|audio|video|text/[^hx]|[^/]+$)'}
  - {call: "django.utils.{safestring.{mark_safe,SafeString},html.{mark_safe,format_html}}", at: arg0, rule: xss}
  - {call: "django.{shortcuts.redirect,http.HttpResponse{Permanent,}Redirect}", at: [arg0, "kw:to", "kw:redirect_to"], rule: open-redirect}
  - {set: "django.http.HttpResponse.{,headers.}Location", rule: open-redirect}
  - {call: "django.template.{Template,Engine.from_string}", at: [arg0, "kw:template_string", "kw:template_code"], rule: template-injection}
  - {call: django.views.static.serve, at: [arg2, "kw:document_root"], rule: path-traversal}
  - {call: django.core.files.storage.FileSystemStorage, at: [arg0, "kw:location"], rule: path-traversal}
  - {call: django.utils.module_loading.import_string, at: arg0, rule: code-injection, confidence: medium, when: {at: arg0, matches: '^\x00+$'}}
  - {call: "django.http.HttpResponse.set{,_signed}_cookie", rule: insecure-cookie, when: {at: ["kw:secure", "kw:httponly"], is: false}}
  - {call: django.views.decorators.csrf.csrf_exempt, rule: csrf-protection-off, confidence: low}
  - {set: "*.DEBUG", file: &settings ["**/settings.py", "**/settings/{base,common,prod*,__init__}.py"], rule: debug-mode, when: {at: value, is: true}}
  - {set: "*.MIDDLEWARE{,_CLASSES}", file: *settings, rule: csrf-protection-off, when: {at: value, matches: SessionMiddleware}, unless: {at: value, matches: "(?i)csrf"}}
  - {set: "*.SECRET_KEY", file: *settings, rule: hard-coded-key, when: {at: value, literal: true}}
  - {set: "*.SESSION_COOKIE_{SECURE,HTTPONLY}", file: *settings, rule: insecure-cookie, when: {at: value, is: false}}
  - {call: django.http.HttpResponse.write, at: arg0, rule: xss, when: {at: arg0, matches: '<\w'}}
flows:
  - {call: "django.views.View.as_view", from: receiver, as: same}
  - {call: "django.utils.{encoding.{force,smart}_{str,text,bytes},translation.{,u}gettext*}", from: arg0, as: same}
  - {call: "django.{shortcuts.resolve_url,utils.encoding.iri_to_uri,utils.html.strip_tags,http.QueryDict,http.HttpRequest.build_absolute_uri}", from: arg0}
  - {call: django.utils._os.safe_join, from: arg0}
sanitizers:
  - {call: "django.utils.html.{escape,conditional_escape}", from: arg0, escapes: html}
  - {call: "django.utils.html.{escapejs,json_script}", from: arg0, clears: xss}
  - {call: "django.utils.http.{urlencode,urlquote*}", from: arg0, escapes: url}
  - {call: "*.get_absolute_url", clears: all}
  - {call: "*.urlencode", escapes: url}
  - {call: "django.{utils.text.{slugify,get_valid_filename},template.defaultfilters.slugify}", clears: all}
  - {call: django.utils._os.safe_join, from: "arg1..", clears: path-traversal}
  - {call: django.db.connection.ops.quote_name, from: arg0, clears: sql-injection}
guards:
  - {call: "django.utils.http.{url_has_allowed_host_and_scheme,is_safe_url}", at: [arg0, "kw:url"], clears: open-redirect}
builtins:
  - {call: "asgiref.sync.{sync_to_async,async_to_sync}", does: bind, with: arg0}
entries:
  - call: "django.{urls.{path,re_path},conf.urls.url}"
    handlers: [arg1, "kw:view"]
    path: [arg0, "kw:route"]
    methods: &verbs [get, post, put, patch, delete]
    params: rest_framework.request.Request # it has all of Django's members, and the view may be DRF's
    rest: text
    segments: '<(?:str:)?(\w+)>(?:/|$)'
    typed: '<(?:int|uuid|slug):(\w+)>|\(\?P<(\w+)>(?:\\[dw]|\[(?:\\[dw]|[\w-])+\])(?:[+*]|\{[\d,]+\})\)'
  - {extends: django.views.View, methods: *verbs, params: django.http.HttpRequest}
  - {extends: "channels.generic.websocket.*Consumer", methods: [receive, receive_json], rest: data}
  - {annotation: "ninja.{NinjaAPI,Router}.{get,post,put,patch,delete}", path: arg0, params: django.http.HttpRequest, rest: text, validated: true}
  - {extends: django.views.View, methods: [get_redirect_url, get_success_url], role: callback, returns: {at: return, rule: open-redirect}}
  - {extends: django.utils.deprecation.MiddlewareMixin, methods: "process_{request,view,response,exception}", params: django.http.HttpRequest, role: callback}
sessions: "{django.http.HttpRequest,guessed.Request,starlette.requests.Request}.session"
