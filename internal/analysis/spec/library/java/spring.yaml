library: Spring
language: java

types:
  jakarta.servlet.ServletRequest:
    - org.springframework.web.context.request.ServletRequestAttributes.getRequest
    - "org.springframework.web.context.request.{,Native,Servlet}WebRequest"
    - "org.springframework.web.multipart.{MultipartRequest,MultipartHttpServletRequest}"
    - org.springframework.web.util.ContentCachingRequestWrapper
  jakarta.servlet.ServletResponse: org.springframework.web.context.request.ServletRequestAttributes.getResponse
  org.springframework.http.server.reactive.ServerHttpRequest: [org.springframework.web.server.ServerWebExchange.getRequest, org.springframework.http.server.ServerHttpRequest]
  org.springframework.web.servlet.function.ServerRequest: org.springframework.web.reactive.function.server.ServerRequest
  org.springframework.http.ResponseEntity.BodyBuilder:
    - "org.springframework.http.ResponseEntity.{ok,status,badRequest,created,accepted,internalServerError}"
    - "org.springframework.http.ResponseEntity.BodyBuilder.{header,headers,contentType,contentLength,location,cacheControl}"
  org.springframework.http.ResponseCookie.ResponseCookieBuilder: ["org.springframework.http.ResponseCookie.from", "org.springframework.http.ResponseCookie.ResponseCookieBuilder.*"]
  org.springframework.core.io.ResourceLoader:
    - "org.springframework.core.io.{DefaultResourceLoader,FileSystemResourceLoader,support.ResourcePatternResolver,support.PathMatchingResourcePatternResolver}"
    - org.springframework.context.ApplicationContext
  org.springframework.core.io.Resource:
    - "org.springframework.core.io.{FileSystem,ClassPath,Url,FileUrl,Path}Resource"
    - "org.springframework.core.io.{ResourceLoader.getResource,Resource.createRelative}"
  java.io.File: [org.springframework.core.io.Resource.getFile, org.springframework.util.ResourceUtils.getFile]
  org.springframework.expression.ExpressionParser: org.springframework.expression.spel.standard.SpelExpressionParser
  org.springframework.expression.Expression: ["org.springframework.expression.ExpressionParser.parse{Expression,Raw}", org.springframework.expression.spel.standard.SpelExpression]
  org.springframework.expression.spel.support.SimpleEvaluationContext: "org.springframework.expression.spel.support.SimpleEvaluationContext.{for*,with*,build}"
  org.springframework.security.config.annotation.web.builders.HttpSecurity:
    - org.springframework.security.config.web.server.ServerHttpSecurity
    - "org.springframework.security.config.annotation.web.builders.HttpSecurity.*"
  org.springframework.security.config.annotation.web.configurers.CsrfConfigurer: org.springframework.security.config.annotation.web.builders.HttpSecurity.csrf
  org.springframework.web.servlet.config.annotation.CorsRegistration:
    - "org.springframework.web.{servlet.config.annotation,reactive.config}.CorsRegistry.addMapping"
    - "org.springframework.web.servlet.config.annotation.CorsRegistration.*"
  org.springframework.web.servlet.function.RouterFunctions.Builder: ["org.springframework.web.{servlet.function,reactive.function.server}.RouterFunctions.route", "org.springframework.web.servlet.function.RouterFunctions.Builder.{GET,POST,PUT,PATCH,DELETE}"]

injected:
  - "org.springframework.ui.{Model,ModelMap}"
  - "org.springframework.validation.{BindingResult,Errors}"
  - "org.springframework.web.bind.annotation.{SessionAttribute,RequestAttribute}"
  - "org.springframework.web.{bind.support.SessionStatus,util.UriComponentsBuilder,server.ServerWebExchange,server.WebSession}"
  - "org.springframework.web.servlet.{ModelAndView,mvc.support.RedirectAttributes}"
  - "org.springframework.web.context.request.{,Native,Servlet}WebRequest"
  - "org.springframework.http.{HttpMethod,server.reactive.ServerHttpRequest,server.reactive.ServerHttpResponse}"
  - "org.springframework.security.core.{Authentication,annotation.AuthenticationPrincipal,annotation.CurrentSecurityContext}"
  - "org.springframework.beans.factory.annotation.{Value,Autowired}"
  - "java.{security.Principal,util.Locale,io.OutputStream,io.Writer}"

sources:
  - annotation:
      - "org.springframework.web.bind.annotation.{RequestParam,PathVariable,RequestHeader,CookieValue,MatrixVariable,RequestBody,RequestPart}"
      - "org.springframework.graphql.data.method.annotation.Argument"
  - at:
      - "org.springframework.web.multipart.MultipartFile.get{OriginalFilename,InputStream,Bytes,ContentType}"
      - "org.springframework.web.multipart.{MultipartRequest,MultipartHttpServletRequest}.get{File,Files,FileMap,MultiFileMap}"
      - "org.springframework.http.codec.multipart.FilePart.filename"
      - "org.springframework.http.server.reactive.ServerHttpRequest.get{QueryParams,Headers,Cookies,Body,Path}"
      - "org.springframework.web.servlet.function.ServerRequest.{param,params,queryParam,queryParams,pathVariable,pathVariables,headers,cookies,body,bodyToMono,bodyToFlux,formData,multipartData,path}"
      - "org.springframework.web.server.ServerWebExchange.get{Form,Multipart}Data"
      - "org.springframework.web.bind.ServletRequestUtils.get{,Required}StringParameter{,s}"
      - "org.springframework.web.util.{WebUtils.getCookie,UrlPathHelper.getPathWithinApplication,UrlPathHelper.getLookupPathForRequest}"
      - "org.springframework.web.socket.{Text,Binary,WebSocket}Message.getPayload"
      - "org.springframework.messaging.Message.get{Headers,Payload}"

entries:
  # What a handler says that it produces outweighs how its result looks.
  - annotation: &mappings "org.springframework.web.bind.annotation.{Get,Post,Put,Patch,Delete}Mapping"
    when: {at: kw:produces, matches: ^text/html}
    path: &path [arg0, kw:path]
    typed: &typed '\{(\w+): *(?:\[(?:\w-\w|\w)+-?\]|\\[dw])[+*]\}'
    rest: text
    renders: &view [return, args]
    returns:
      - &redirect {at: return, rule: open-redirect, when: {at: return, matches: "^redirect:"}}
      - &resourceResult {at: return, rule: path-traversal, when: {at: return, isa: org.springframework.core.io.Resource}}
      - {at: return, rule: xss, when: {at: return, matches: '[\s<]'}} # a view's name has neither
  - {annotation: *mappings, when: {at: kw:produces, matches: "^(text/(plain|csv)|application/(json|octet-stream))"}, path: *path, typed: *typed, rest: text, renders: *view, returns: [*redirect, *resourceResult]}
  - annotation: org.springframework.web.bind.annotation.RequestMapping
    path: *path
    typed: *typed
    method: kw:method
    rest: text
    renders: *view
    returns: &returns
      - *redirect
      - *resourceResult
      - {at: return, rule: xss, when: {at: return, matches: "<[a-zA-Z!/]"}}
  - {annotation: org.springframework.web.bind.annotation.GetMapping, method: GET, path: *path, typed: *typed, rest: text, returns: *returns, renders: *view}
  - {annotation: org.springframework.web.bind.annotation.PostMapping, method: POST, path: *path, typed: *typed, rest: text, returns: *returns, renders: *view}
  - {annotation: org.springframework.web.bind.annotation.PutMapping, method: PUT, path: *path, typed: *typed, rest: text, returns: *returns, renders: *view}
  - {annotation: org.springframework.web.bind.annotation.PatchMapping, method: PATCH, path: *path, typed: *typed, rest: text, returns: *returns, renders: *view}
  - {annotation: org.springframework.web.bind.annotation.DeleteMapping, method: DELETE, path: *path, typed: *typed, rest: text, returns: *returns, renders: *view}
  - {annotation: org.springframework.messaging.handler.annotation.MessageMapping, method: WS, path: arg0, rest: text}
  - {annotation: "org.springframework.boot.actuate.endpoint.annotation.{Read,Write,Delete}Operation", rest: text}
  - {call: "org.springframework.web.servlet.function.RouterFunctions.Builder.{GET,POST,PUT,PATCH,DELETE}", path: arg0, handlers: last, params: org.springframework.web.servlet.function.ServerRequest}

builtins:
  - {call: "org.springframework.core.env.{Environment,ConfigurableEnvironment,PropertyResolver}.get{,Required}Property", does: setting, with: arg0..}
  - {call: "org.springframework.util.Assert.{isTrue,state}", does: assert, with: arg0}
  - {call: org.springframework.util.StringUtils.replace, does: replace, with: arg0..}
  - {call: "reactor.core.publisher.{Mono,Flux}.{just,justOrEmpty}", does: list, with: arg0..}
  - {call: "org.springframework.core.io.{FileSystem,ClassPath,Url,FileUrl,Path}Resource", does: path-concat, with: arg0}
  - {call: org.springframework.core.io.Resource.createRelative, does: path-concat}

tags:
  - {call: "org.springframework.web.{servlet.config.annotation.CorsRegistration.allowedOriginPatterns,servlet.config.annotation.CorsRegistration.allowedOrigins,cors.CorsConfiguration.addAllowedOrigin*}", tag: any-origin, when: &anyOrigin {at: arg0, is: "*"}}
  - {call: &credentials "org.springframework.web.{servlet.config.annotation.CorsRegistration.allowCredentials,cors.CorsConfiguration.setAllowCredentials}", tag: credentials, when: &on {at: arg0, is: true}}
  - {call: org.springframework.http.ResponseEntity.BodyBuilder.contentType, tag: html, when: {at: arg0, isa: org.springframework.http.MediaType.TEXT_HTML}}
  - {call: &patterns org.springframework.web.cors.CorsConfiguration.setAllowedOriginPatterns, tag: any-origin, when: &anyPattern {at: arg0, matches: '^\*$'}}

flows:
  - {call: ["org.springframework.util.StringUtils.{trim*,delete*,*DelimitedString,*Array,capitalize,uncapitalize,stripFilenameExtension}", "org.springframework.util.{StreamUtils,FileCopyUtils}.copyTo*"], from: arg0}
  - {call: org.springframework.util.StringUtils.cleanPath, from: arg0, as: normalized}
  - {call: [org.springframework.web.util.UriUtils.decode, org.springframework.web.util.HtmlUtils.htmlUnescape, "org.springframework.util.Base64Utils.decode*"], from: arg0, as: decoded}
  - {call: org.springframework.beans.BeanUtils.copyProperties, from: arg0, to: arg1}
  - {call: ["org.springframework.core.io.ResourceLoader.getResource{,s}", org.springframework.util.ResourceUtils.getFile, "org.springframework.expression.ExpressionParser.parse{Expression,Raw}"], from: arg0}
  - {call: org.springframework.core.io.Resource.getFile, from: receiver, as: same}
  - {call: "{*,org.springframework.util.AntPathMatcher}.extractPathWithinPattern", from: arg1}

sanitizers:
  - {call: "org.springframework.web.util.HtmlUtils.htmlEscape*", from: arg0, escapes: html}
  - {call: org.springframework.web.util.JavaScriptUtils.javaScriptEscape, from: arg0, clears: xss}
  - {call: "org.springframework.web.util.UriUtils.encode{,PathSegment,QueryParam}", from: arg0, escapes: url}
  - {call: "org.springframework.util.StringUtils.getFilename{,Extension}", from: arg0, clears: path-traversal}
  - {call: org.springframework.core.io.Resource.getFilename, from: receiver, clears: path-traversal}

sinks:
  - {call: "org.springframework.security.crypto.{password.PasswordEncoder,bcrypt.BCryptPasswordEncoder}.encode", at: arg0, rule: hard-coded-key, severity: medium, confidence: medium, when: {at: arg0, literal: true}}
  - {call: [org.springframework.web.servlet.view.RedirectView, org.springframework.web.servlet.view.RedirectView.setUrl, org.springframework.http.HttpHeaders.setLocation, org.springframework.http.ResponseEntity.BodyBuilder.location], at: arg0, rule: open-redirect}
  - {call: "org.springframework.web.servlet.ModelAndView{,.setViewName}", at: arg0, rule: open-redirect, when: {at: arg0, matches: "^redirect:"}}
  - {call: "org.springframework.http.{HttpHeaders.add,HttpHeaders.set,ResponseEntity.BodyBuilder.header}", at: arg1, rule: open-redirect, when: {at: arg0, is: location}}
  - {call: "org.springframework.http.{HttpHeaders.add,HttpHeaders.set,ResponseEntity.BodyBuilder.header}", at: arg1, rule: open-redirect, when: {at: arg0, isa: org.springframework.http.HttpHeaders.LOCATION}}
  - {call: "org.springframework.security.web.{,Default}RedirectStrategy.sendRedirect", at: arg2, rule: open-redirect}
  - {call: "org.springframework.http.ResponseEntity{,.ok,.BodyBuilder.body}", at: arg0, rule: xss, when: {at: arg0, matches: "<[a-zA-Z!/]"}}
  - {call: org.springframework.http.ResponseEntity.BodyBuilder.body, at: arg0, rule: xss, when: {at: receiver, tagged: html}}
  - {call: org.springframework.http.ResponseEntity.BodyBuilder.body, at: arg0, rule: path-traversal, when: &resource {at: arg0, isa: org.springframework.core.io.Resource}}
  - {call: "org.springframework.http.ResponseEntity{,.ok}", at: arg0, rule: path-traversal, when: *resource}
  - {call: "org.springframework.core.io.Resource.{getInputStream,getContentAs*,readableChannel,getOutputStream,isReadable}", at: receiver, rule: path-traversal}
  - {call: ["org.springframework.web.multipart.MultipartFile.transferTo", org.springframework.http.codec.multipart.FilePart.transferTo, "org.springframework.util.FileSystemUtils.{delete,copy}Recursively"], at: args, rule: path-traversal}
  - {call: "org.springframework.util.FileCopyUtils.copy{,ToByteArray}", at: arg0, rule: path-traversal, when: {at: arg0, isa: java.io.File}}
  - {call: org.springframework.util.FileCopyUtils.copy, at: arg1, rule: path-traversal, when: {at: arg1, isa: java.io.File}}
  - {call: "org.springframework.expression.Expression.{getValue,setValue,getValueType}", at: receiver, rule: expression-injection, unless: {at: arg0, isa: org.springframework.expression.spel.support.SimpleEvaluationContext}}
  - {call: org.springframework.util.SerializationUtils.deserialize, at: arg0, rule: unsafe-deserialization}
  - {call: org.springframework.http.ResponseCookie.ResponseCookieBuilder.secure, rule: insecure-cookie, when: {at: arg0, is: false}}
  - {call: org.springframework.security.config.annotation.web.configurers.CsrfConfigurer.disable, rule: csrf-protection-off, confidence: low}
  - {call: org.springframework.security.config.annotation.web.builders.HttpSecurity.csrf, rule: csrf-protection-off, confidence: low, when: {at: arg0, isa: "org.springframework.security.config.annotation.web.configurers.{AbstractHttp,Csrf}Configurer.disable"}}
  - {call: *credentials, rule: cors-credentials, when: [*on, {at: receiver, tagged: any-origin}]}
  - {call: "org.springframework.web.{servlet.config.annotation.CorsRegistration.allowedOrigin*,cors.CorsConfiguration.addAllowedOrigin*}", rule: cors-credentials, when: [*anyOrigin, {at: receiver, tagged: credentials}]}
  - {call: org.springframework.web.bind.annotation.CrossOrigin, rule: cors-credentials, when: [{at: kw:allowCredentials, is: "true"}, {at: [arg0, kw:origins, kw:originPatterns], is: "*"}]}
  - {call: org.springframework.security.config.annotation.web.configuration.EnableWebSecurity, rule: debug-mode, when: {at: kw:debug, is: true}}
  - {call: "org.springframework.util.DigestUtils.md5Digest*", rule: weak-hash}
  - {call: "org.springframework.web.{servlet.function,reactive.function.server}.ServerResponse.{temporaryRedirect,permanentRedirect,seeOther}", at: arg0, rule: open-redirect}
  - {call: *patterns, rule: cors-credentials, when: [*anyPattern, {at: receiver, tagged: credentials}]}

neutral:
  - "org.springframework.ui.{Model,ModelMap}.*"
  - "org.springframework.web.multipart.MultipartFile.{getSize,getName,isEmpty}"
  - "org.springframework.core.io.Resource.{exists,contentLength,lastModified}"
  - "org.springframework.data.{repository.CrudRepository,repository.PagingAndSortingRepository,jpa.repository.JpaRepository,mongodb.repository.MongoRepository}.*"
  - "org.springframework.data.redis.core.{,String}RedisTemplate.*"
  - "org.springframework.{context.MessageSource.getMessage,context.ApplicationContext.getBean,security.crypto.password.PasswordEncoder.*}"
  - "org.springframework.data.domain.Sort.Direction.{from*,valueOf}"

constants:
  org.springframework.http.MediaType.TEXT_HTML_VALUE: text/html
  org.springframework.http.MediaType.TEXT_PLAIN_VALUE: text/plain
  org.springframework.http.MediaType.APPLICATION_JSON_VALUE: application/json

guards:
  - {call: org.springframework.util.Assert.doesNotContain, at: arg0, clears: path-traversal, accepts: returning, when: {at: arg1, is: [.., /]}}
