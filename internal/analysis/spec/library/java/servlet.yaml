library: Servlet
language: java

types:
  "{javax,jakarta}.servlet.ServletRequest":
    - "{javax,jakarta}.servlet.{ServletRequestWrapper,http.HttpServletRequest,http.HttpServletRequestWrapper}"
    - "{javax,jakarta}.servlet.{jsp.PageContext,AsyncContext,ServletRequestWrapper}.getRequest"
    - org.apache.struts2.ServletActionContext.getRequest
  "{javax,jakarta}.servlet.ServletResponse":
    - "{javax,jakarta}.servlet.{ServletResponseWrapper,http.HttpServletResponse,http.HttpServletResponseWrapper}"
    - "{javax,jakarta}.servlet.{jsp.PageContext,AsyncContext}.getResponse"
    - org.apache.struts2.ServletActionContext.getResponse
  jakarta.servlet.jsp.JspWriter:
    - javax.servlet.jsp.JspWriter
    - "{javax,jakarta}.servlet.ServletResponse.getWriter"
    - "{javax,jakarta}.servlet.jsp.{PageContext,JspContext}.getOut"
    - jakarta.servlet.jsp.JspWriter.append
  jakarta.servlet.ServletOutputStream: [javax.servlet.ServletOutputStream, "{javax,jakarta}.servlet.ServletResponse.getOutputStream"]
  jakarta.servlet.http.HttpSession: [javax.servlet.http.HttpSession, "{javax,jakarta}.servlet.ServletRequest.getSession"]
  jakarta.servlet.ServletContext: [javax.servlet.ServletContext, "*.getServletContext"]
  jakarta.servlet.http.Part: [javax.servlet.http.Part, "{javax,jakarta}.servlet.ServletRequest.getPart"]
  org.apache.commons.fileupload.FileItem: ["org.apache.commons.fileupload.{FileItemStream,disk.DiskFileItem}", "org.apache.commons.fileupload2.core.{FileItem,DiskFileItem,FileItemInput}"]

injected: ["{javax,jakarta}.servlet.{ServletRequest,ServletResponse,ServletContext,FilterChain}", "{javax,jakarta}.servlet.http.{HttpServletRequest,HttpServletResponse,HttpSession}"]

sources:
  - at:
      - "{javax,jakarta}.servlet.ServletRequest.get{Parameter,ParameterValues,ParameterMap,ParameterNames,Header,Headers,HeaderNames,Cookies}"
      - "{javax,jakarta}.servlet.ServletRequest.get{InputStream,Reader,Part,Parts,QueryString}"
      - "org.apache.commons.fileupload.FileItem.{getName,getString,getInputStream,openStream,get}"
  # The path is still percent-encoded.
  - {at: "{javax,jakarta}.servlet.ServletRequest.get{RequestURI,RequestURL}", clears: [xss, header-injection, open-redirect, trust-boundary]}
  - {at: "{javax,jakarta}.servlet.ServletRequest.getServletPath", weak: true, clears: path-traversal} # the container has normalized it
  - {at: "{javax,jakarta}.servlet.ServletRequest.get{PathInfo,PathTranslated}", weak: true} # most containers have normalized it
  - {at: "{javax,jakarta}.servlet.ServletRequest.get{ServerName,ContentType,RequestedSessionId}", weak: true}

entries:
  - {extends: "{javax,jakarta}.servlet.http.HttpServlet", methods: &verbs "{do{Get,Post,Put,Patch,Delete,Head,Options},service}"}
  - {extends: "{javax,jakarta}.servlet.{Servlet,GenericServlet}", methods: service}
  - {annotation: "{javax,jakarta}.servlet.annotation.WebServlet", methods: *verbs, path: [arg0, kw:urlPatterns]}
  - {annotation: "{javax,jakarta}.websocket.OnMessage", method: WS, rest: text}

tags:
  - {call: "{javax,jakarta}.servlet.ServletResponse.setContentType", tag: not-html, when: {at: arg0, matches: &inert '(?i)^\s*(application/(json|octet|pdf|zip|x-|vnd|javascript|force|ms|[\w.-]+\+json)|text/(plain|csv|css|javascript|event-stream)|image/[^s]|audio/|video/|multipart/)'}}
  - {call: "{javax,jakarta}.servlet.ServletResponse.setContentType", tag: not-html, when: {at: arg0, isa: &inertTypes ["org.springframework.http.MediaType.{APPLICATION_JSON,APPLICATION_JSON_UTF8,APPLICATION_OCTET_STREAM,TEXT_PLAIN}_VALUE", "{javax,jakarta}.ws.rs.core.MediaType.{APPLICATION_JSON,APPLICATION_OCTET_STREAM,TEXT_PLAIN}"]}}
  - {call: &headers "{javax,jakarta}.servlet.ServletResponse.{set,add}Header", tag: not-html, when: [{at: arg0, is: content-type}, {at: arg1, matches: *inert}]}
  - {call: *headers, tag: not-html, when: {at: arg1, isa: *inertTypes}}
  - {call: *headers, tag: not-html, when: {at: arg1, matches: "(?i)^attachment"}}
  - {call: &wrappers "java.io.{PrintWriter,BufferedWriter,OutputStreamWriter}", on: return, tag: page, when: {at: arg0, isa: "jakarta.servlet.{jsp.JspWriter,ServletOutputStream}"}, unless: {at: arg0, tagged: not-html}}
  - {call: *wrappers, on: return, tag: page, when: {at: arg0, tagged: page}}

builtins:
  - {call: "jakarta.servlet.http.HttpSession.{setAttribute,putValue}", does: put}
  - {call: "jakarta.servlet.http.HttpSession.{getAttribute,getValue}", does: get}
  - {call: "{javax,jakarta}.servlet.ServletRequest.setAttribute", does: put}
  - {call: "{javax,jakarta}.servlet.ServletRequest.getAttribute", does: get}

flows:
  - {call: "{javax,jakarta}.servlet.ServletResponse.encode{,Redirect}{URL,Url}", from: arg0, as: same}
  - {call: [jakarta.servlet.ServletContext.getRealPath, "{javax,jakarta}.servlet.http.Cookie"], from: args}

sinks:
  - {call: "jakarta.servlet.jsp.JspWriter.{print,println,write,append}", at: arg0, rule: xss, unless: &notHTML {at: receiver, tagged: not-html}}
  # The byte stream mostly carries downloads, so it counts only with markup.
  - {call: "jakarta.servlet.ServletOutputStream.{print,println,write}", at: arg0, rule: xss, when: {at: arg0, matches: "<[a-zA-Z!/]"}, unless: *notHTML}
  - {call: "java.io.{PrintWriter,BufferedWriter,OutputStreamWriter}.{print,println,write}", at: arg0, rule: xss, when: [{at: receiver, tagged: page}, {at: arg0, matches: "<[a-zA-Z!/]"}]}
  - {call: "jakarta.servlet.jsp.JspWriter.{printf,format}", at: args, rule: xss, unless: *notHTML}
  - {call: "{javax,jakarta}.servlet.ServletResponse.sendRedirect", at: arg0, rule: open-redirect}
  - {call: *headers, at: arg1, rule: open-redirect, when: {at: arg0, is: location}}
  # Current containers refuse line breaks in headers.
  - {call: *headers, at: [arg0, arg1], rule: header-injection, confidence: low, unless: {at: arg0, is: location}}
  - {call: "jakarta.servlet.http.HttpSession.{setAttribute,putValue}", at: [arg0, arg1], rule: trust-boundary, confidence: medium}
  - {call: ["{javax,jakarta}.servlet.ServletRequest.getRequestDispatcher", "jakarta.servlet.ServletContext.get{RequestDispatcher,Resource,ResourceAsStream,ResourcePaths}"], at: arg0, rule: path-traversal, severity: medium, confidence: medium}
  - {call: [jakarta.servlet.http.Part.write, org.apache.commons.fileupload.FileItem.write], at: arg0, rule: path-traversal}
  - {call: "{javax,jakarta}.servlet.{http.Cookie,SessionCookieConfig}.setSecure", rule: insecure-cookie, when: &off {at: arg0, is: false}}
  - {call: "{javax,jakarta}.servlet.{http.Cookie,SessionCookieConfig}.setHttpOnly", rule: insecure-cookie, when: *off, confidence: low}

neutral:
  - "{javax,jakarta}.servlet.ServletRequest.{getContextPath,getMethod,getRemote*,getScheme,getUserPrincipal,getLocale,getIntHeader,getDateHeader}"
  - "{javax,jakarta}.servlet.ServletResponse.{sendError,addCookie,setStatus}"
  - "jakarta.servlet.{http.HttpSession,ServletContext}.{getAttribute,getInitParameter,getMimeType}"
  - "jakarta.servlet.http.Part.{getSize,getName}"
sessions: "{javax,jakarta}.servlet.ServletRequest.getSession"
