library: ASP.NET Core
language: csharp

imports:
  Microsoft.AspNetCore.Builder: [global]
  Microsoft.AspNetCore.Html: [global]
  Microsoft.AspNetCore.Http: [global]
  Microsoft.AspNetCore.Mvc: [global]
  Microsoft.AspNetCore.Mvc.RazorPages: [global]
  Microsoft.AspNetCore.SignalR: [global]
  System.ComponentModel.DataAnnotations: [global]

types:
  Microsoft.AspNetCore.Mvc.ControllerBase: [Microsoft.AspNetCore.Mvc.Controller, Microsoft.AspNetCore.OData.Routing.Controllers.ODataController, "Volo.Abp.AspNetCore.Mvc.AbpController{,Base}"]
  Microsoft.AspNetCore.Http.HttpContext:
    - "{*,Microsoft.AspNetCore.Http.IHttpContextAccessor,Microsoft.AspNetCore.Http.HttpRequest,Microsoft.AspNetCore.Http.HttpResponse}.HttpContext"
    - "Microsoft.AspNetCore.Mvc.{ControllerBase,RazorPages.PageModel,ViewComponent}.HttpContext"
    - "*.GetHttpContext"
  Microsoft.AspNetCore.Http.HttpRequest: "Microsoft.AspNetCore.{Http.HttpContext,Mvc.ControllerBase,Mvc.RazorPages.PageModel,Mvc.ViewComponent,Authentication.AuthenticationHandler}.Request"
  Microsoft.AspNetCore.Http.HttpResponse: "Microsoft.AspNetCore.{Http.HttpContext,Mvc.ControllerBase,Mvc.RazorPages.PageModel,Authentication.AuthenticationHandler}.Response"
  Microsoft.AspNetCore.Mvc.IUrlHelper: "Microsoft.AspNetCore.Mvc.{ControllerBase,RazorPages.PageModel,ViewComponent}.Url"
  Microsoft.AspNetCore.Http.Results: Microsoft.AspNetCore.Http.TypedResults
  Microsoft.AspNetCore.Http.CookieOptions: "*.Cookie"
  Microsoft.AspNetCore.Cors.Infrastructure.CorsPolicyBuilder: ["*.{SetIsOriginAllowed,AllowCredentials}", "Microsoft.AspNetCore.Cors.Infrastructure.CorsPolicyBuilder.{Allow*,With*,Set*}"]

scalars: "System.ComponentModel.DataAnnotations.{RegularExpression,AllowedValues}Attribute"

injected:
  - "Microsoft.AspNetCore.Mvc.From{,Keyed}ServicesAttribute"
  - "*.{FromKeyedServicesAttribute,ClaimsPrincipal,CancellationToken,RequestDelegate,LinkGenerator,TimeProvider,HttpClient}"
  - "*.{IMediator,ISender,IMapper,ILogger,IConfiguration,IValidator,IAntiforgery,IOptionsMonitor}"
  # A minimal API gets the services that are registered with no attribute, so they go by their names.
  - "*.*{Service,Services,Repository,Context,Manager,Factory,Accessor,Environment,Cache,Handler}"

sources:
  - annotation: "Microsoft.AspNetCore.Mvc.{FromQuery,FromRoute,FromHeader,FromForm,FromBody,BindProperty}Attribute"
  - at:
      - "Microsoft.AspNetCore.Http.HttpRequest.{Query,Form,Headers,Cookies,Body,BodyReader,RouteValues,ReadFormAsync,ReadFromJsonAsync,GetTypedHeaders}"
      - "Microsoft.AspNetCore.Http.HttpContext.{GetRouteValue,GetRouteData}"
      - "Microsoft.AspNetCore.Http.IFormFile.{FileName,ContentType,ContentDisposition,Headers,OpenReadStream}"
      - "Microsoft.AspNetCore.Mvc.{ControllerBase,RazorPages.PageModel}.RouteData"
      - "Microsoft.AspNetCore.Components.Forms.IBrowserFile.{Name,OpenReadStream}"
      - "Microsoft.Azure.Functions.Worker.Http.HttpRequestData.{Query,Headers,Cookies,Body,ReadAsString*,ReadFromJsonAsync}"
  - {annotation: Microsoft.AspNetCore.Components.SupplyParameterFromQueryAttribute}
  - {call: "Microsoft.AspNetCore.Http.IFormFile.CopyTo{,Async}", fills: arg0}
  # The server has removed dot segments.
  - {at: Microsoft.AspNetCore.Http.HttpRequest.Path, routed: true, weak: true, clears: [path-traversal, ssrf]}
  - {at: "Microsoft.AspNetCore.Http.HttpRequest.{QueryString,GetDisplayUrl,GetEncodedUrl,GetEncodedPathAndQuery}", escapes: url, clears: path-traversal}
  - {at: Microsoft.AspNetCore.Http.HttpRequest.ContentType, weak: true}

entries:
  - {extends: Microsoft.AspNetCore.Mvc.ControllerBase, methods: "*", public: true, rest: text}
  - {annotation: Microsoft.AspNetCore.Mvc.RouteAttribute, role: prefix, template: true, path: &path [arg0, kw:template]}
  - {annotation: Microsoft.AspNetCore.Mvc.HttpGetAttribute, method: GET, template: true, path: *path, rest: text, typed: &typed '\{(\w+):(?:int|long|guid|bool|decimal|double|float|alpha)\b'}
  - {annotation: Microsoft.AspNetCore.Mvc.HttpPostAttribute, method: POST, template: true, path: *path, rest: text, typed: *typed}
  - {annotation: Microsoft.AspNetCore.Mvc.HttpPutAttribute, method: PUT, template: true, path: *path, rest: text, typed: *typed}
  - {annotation: Microsoft.AspNetCore.Mvc.HttpPatchAttribute, method: PATCH, template: true, path: *path, rest: text, typed: *typed}
  - {annotation: Microsoft.AspNetCore.Mvc.HttpDeleteAttribute, method: DELETE, template: true, path: *path, rest: text, typed: *typed}
  - {annotation: Microsoft.AspNetCore.Mvc.HttpHeadAttribute, method: HEAD, template: true, path: *path, rest: text, typed: *typed}
  - {extends: Microsoft.AspNetCore.Mvc.RazorPages.PageModel, methods: "OnGet*", method: GET, public: true, rest: text}
  - {extends: Microsoft.AspNetCore.Mvc.RazorPages.PageModel, methods: "OnPost*", method: POST, public: true, rest: text}
  - {extends: Microsoft.AspNetCore.Mvc.RazorPages.PageModel, methods: "On{Put,Patch,Delete}*", public: true, rest: text}
  - {extends: Microsoft.AspNetCore.SignalR.Hub, methods: "*", method: WS, public: true, rest: text}
  - {call: "*.MapGet", method: GET, path: arg0, handlers: last, params: &context [Microsoft.AspNetCore.Http.HttpContext], rest: text, typed: *typed}
  - {call: "*.MapPost", method: POST, path: arg0, handlers: last, params: *context, rest: text, typed: *typed}
  - {call: "*.MapPut", method: PUT, path: arg0, handlers: last, params: *context, rest: text, typed: *typed}
  - {call: "*.MapPatch", method: PATCH, path: arg0, handlers: last, params: *context, rest: text, typed: *typed}
  - {call: "*.MapDelete", method: DELETE, path: arg0, handlers: last, params: *context, rest: text, typed: *typed}
  - {call: "*.MapMethods", method: arg1, path: arg0, handlers: last, params: *context, rest: text, typed: *typed}
  - {call: "*.MapFallback", handlers: last, params: *context, rest: text}
  - {call: "*.MapGroup", role: group, path: arg0}
  - {call: "*.Use", role: callback, handlers: arg0, params: *context}

tags:
  - {set: Microsoft.AspNetCore.Http.HttpResponse.ContentType, tag: html, when: &htmlValue {at: value, matches: &html "(?i)html|svg"}}
  - {set: Microsoft.AspNetCore.Http.HttpResponse.ContentType, tag: not-html, when: {at: value, literal: true}, unless: *htmlValue}
  - {call: &origins "{*,Microsoft.AspNetCore.Cors.Infrastructure.CorsPolicyBuilder}.SetIsOriginAllowed", tag: any-origin, when: &anyOrigin {at: arg0, returns: true}}
  - {call: &credentials "{*,Microsoft.AspNetCore.Cors.Infrastructure.CorsPolicyBuilder}.AllowCredentials", tag: credentials}

flows:
  - {call: ["Microsoft.AspNetCore.WebUtilities.{QueryHelpers.Parse*,WebEncoders.Base64UrlDecode}"], from: arg0, as: decoded}
  - {call: [Microsoft.AspNetCore.WebUtilities.QueryHelpers.AddQueryString, Microsoft.AspNetCore.Mvc.IUrlHelper.Content, Microsoft.AspNetCore.Http.PathString], from: arg0, as: same}

sanitizers:
  - {call: Microsoft.AspNetCore.WebUtilities.WebEncoders.Base64UrlEncode, from: arg0, escapes: all}

guards:
  - {call: "{*,Microsoft.AspNetCore.Mvc.IUrlHelper}.{IsLocalUrl,IsValidReturnUrl}", at: arg0, clears: open-redirect}

sinks:
  - rule: open-redirect
    at: [arg0, kw:url]
    call:
      - "Microsoft.AspNetCore.Mvc.{ControllerBase,RazorPages.PageModel}.Redirect{,Permanent,PreserveMethod,PermanentPreserveMethod}"
      - "Microsoft.AspNetCore.{Http.Results.Redirect,Http.HttpResponse.Redirect,Mvc.RedirectResult,Components.NavigationManager.NavigateTo}"
  - {set: Microsoft.AspNetCore.Http.HttpResponse.Headers.Location, rule: open-redirect}
  - {call: &headers "Microsoft.AspNetCore.Http.HttpResponse.Headers.{Add,Append,TryAdd}", at: arg1, rule: open-redirect, when: {at: arg0, is: location}}
  # Kestrel refuses line breaks in headers.
  - {call: *headers, at: args, rule: header-injection, confidence: low, unless: {at: arg0, is: location}}
  - call: &content ["Microsoft.AspNetCore.Mvc.{ControllerBase,RazorPages.PageModel}.Content", "Microsoft.AspNetCore.Http.Results.{Content,Text}"]
    at: [arg0, kw:content]
    rule: xss
    when: {at: [arg1, kw:contentType], matches: *html}
  - {call: *content, at: [arg0, kw:content], rule: xss, when: {at: [arg1, kw:contentType], isa: System.Net.Mime.MediaTypeNames.Text.Html}}
  - {set: Microsoft.AspNetCore.Mvc.ContentResult.Content, rule: xss, when: {at: value, matches: &markup "<[a-zA-Z!/]"}}
  - {call: Microsoft.AspNetCore.Http.HttpResponse.WriteAsync, at: arg0, rule: xss, when: {at: receiver, tagged: html}}
  - {call: Microsoft.AspNetCore.Http.HttpResponse.WriteAsync, at: arg0, rule: xss, when: {at: arg0, matches: *markup}, unless: {at: receiver, tagged: not-html}}
  - {call: ["Microsoft.AspNetCore.{Html.HtmlString,Components.MarkupString}", "*.{AppendHtml,AppendHtmlLine,SetHtmlContent}"], at: arg0, rule: xss}
  - rule: path-traversal
    at: [arg0, kw:physicalPath, kw:path]
    call:
      - "Microsoft.AspNetCore.Mvc.{ControllerBase.PhysicalFile,RazorPages.PageModel.PhysicalFile,PhysicalFileResult}"
      - "Microsoft.AspNetCore.Http.{Results.PhysicalFile,HttpResponse.SendFileAsync}"
      - Microsoft.Extensions.FileProviders.PhysicalFileProvider
  - {call: Microsoft.AspNetCore.Http.Results.File, at: arg0, rule: path-traversal, when: {at: arg0, matches: '[/\\]'}}
  - {call: Microsoft.AspNetCore.Http.Results.File, at: arg0, rule: path-traversal, when: {at: arg0, isa: System.String}}
  - call: ["Microsoft.AspNetCore.{Mvc.ControllerBase,Http.Results}.{Ok,Json,Content,BadRequest,StatusCode,Problem,InternalServerError}", "Microsoft.AspNetCore.Http.HttpResponse.Write{,AsJson}Async"]
    at: args
    form: deep
    rule: data-exposure
  - {set: Microsoft.AspNetCore.Http.CookieOptions.Secure, rule: insecure-cookie, when: &off {at: value, is: false}}
  - {set: Microsoft.AspNetCore.Http.CookieOptions.HttpOnly, rule: insecure-cookie, when: *off, confidence: low}
  - {set: "{*,Microsoft.AspNetCore.Http.CookieOptions}.SecurePolicy", rule: insecure-cookie, when: {at: value, isa: Microsoft.AspNetCore.Http.CookieSecurePolicy.None}}
  - {call: *credentials, rule: cors-credentials, when: {at: receiver, tagged: any-origin}}
  - {call: *origins, rule: cors-credentials, when: [*anyOrigin, {at: receiver, tagged: credentials}]}
  # Both are right for an API that takes no cookies.
  - {call: [Microsoft.AspNetCore.Mvc.IgnoreAntiforgeryTokenAttribute, "*.DisableAntiforgery"], rule: csrf-protection-off, confidence: low}
  # It is mostly behind a test of the environment.
  - {call: "*.UseDeveloperExceptionPage", rule: debug-mode, confidence: low}

neutral:
  - "Microsoft.AspNetCore.Mvc.{ControllerBase,RazorPages.PageModel}.{Ok,Json,File,NotFound,BadRequest,Unauthorized,Problem,StatusCode,Created*,LocalRedirect*,RedirectTo*}"
  - "Microsoft.AspNetCore.Mvc.IUrlHelper.{Action,ActionLink,Page,PageLink,RouteUrl,Link}"
  - "Microsoft.AspNetCore.Http.{Results.*,HttpResponse.Cookies.*,HttpResponse.WriteAsJsonAsync}"
sessions: Microsoft.AspNetCore.Http.HttpContext.Session
builtins:
  - {call: Microsoft.AspNetCore.Http.HttpContext.Session.SetString, does: put}
  - {call: Microsoft.AspNetCore.Http.HttpContext.Session.GetString, does: get}
