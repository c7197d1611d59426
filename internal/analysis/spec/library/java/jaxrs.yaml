library: JAX-RS
language: java

types:
  jakarta.ws.rs.core.UriInfo: [javax.ws.rs.core.UriInfo, "{javax,jakarta}.ws.rs.container.ContainerRequestContext.getUriInfo"]
  jakarta.ws.rs.core.Response.ResponseBuilder:
    - javax.ws.rs.core.Response.ResponseBuilder
    - "{javax,jakarta}.ws.rs.core.Response.{ok,status,serverError,accepted}"
    - "jakarta.ws.rs.core.Response.ResponseBuilder.{entity,type,header,status,cookie,location}"
  jakarta.ws.rs.client.Client: [javax.ws.rs.client.Client, "{javax,jakarta}.ws.rs.client.ClientBuilder.{newClient,newBuilder.build}"]

injected:
  - "{javax,jakarta}.ws.rs.{core.Context,container.Suspended,core.SecurityContext,core.UriInfo,core.HttpHeaders}"
  - "{javax,jakarta}.inject.Inject"
  - io.dropwizard.auth.Auth

sources:
  - annotation:
      - "{javax,jakarta}.ws.rs.{Query,Path,Form,Header,Cookie,Matrix,Bean}Param"
      - "{javax,jakarta}.websocket.server.PathParam"
      - org.glassfish.jersey.media.multipart.FormDataParam
      - "org.jboss.resteasy.reactive.Rest{Query,Path,Form,Header,Cookie}"
  - at:
      - "jakarta.ws.rs.core.UriInfo.get{QueryParameters,PathParameters,Path,PathSegments}"
      - "{javax,jakarta}.ws.rs.core.HttpHeaders.get{RequestHeader,RequestHeaders,HeaderString,Cookies}"
      - "{javax,jakarta}.ws.rs.container.ContainerRequestContext.get{HeaderString,Headers,Cookies,EntityStream}"
      - org.glassfish.jersey.media.multipart.FormDataContentDisposition.getFileName

entries:
  - {annotation: "{javax,jakarta}.ws.rs.Path", role: prefix, path: arg0}
  - {annotation: "{javax,jakarta}.ws.rs.GET", method: GET, typed: &typed '\{(\w+): *(?:\[(?:\w-\w|\w)+-?\]|\\[dw])[+*]\}', rest: text, returns: &returns {at: return, rule: xss, when: {at: return, matches: &markup "<[a-zA-Z!/]"}}}
  - {annotation: "{javax,jakarta}.ws.rs.POST", method: POST, typed: *typed, rest: text, returns: *returns}
  - {annotation: "{javax,jakarta}.ws.rs.PUT", method: PUT, typed: *typed, rest: text, returns: *returns}
  - {annotation: "{javax,jakarta}.ws.rs.PATCH", method: PATCH, typed: *typed, rest: text, returns: *returns}
  - {annotation: "{javax,jakarta}.ws.rs.DELETE", method: DELETE, typed: *typed, rest: text, returns: *returns}
  - {annotation: "{javax,jakarta}.jws.WebMethod", method: POST, rest: text}

sinks:
  - {call: ["{javax,jakarta}.ws.rs.core.Response.{seeOther,temporaryRedirect}", jakarta.ws.rs.core.Response.ResponseBuilder.location], at: arg0, rule: open-redirect}
  - {call: &bodies ["{javax,jakarta}.ws.rs.core.Response.ok", jakarta.ws.rs.core.Response.ResponseBuilder.entity], at: arg0, rule: xss, when: {at: arg0, matches: *markup}}
  - {call: *bodies, at: arg0, rule: path-traversal, when: {at: arg0, isa: java.io.File}}
  - {call: jakarta.ws.rs.client.Client.target, at: arg0, rule: ssrf}
  - {call: "{javax,jakarta}.ws.rs.core.Response.ok", at: arg0, rule: xss, when: {at: arg1, matches: ^text/html}}

constants:
  javax.ws.rs.core.MediaType.TEXT_HTML: text/html
  jakarta.ws.rs.core.MediaType.TEXT_HTML: text/html
