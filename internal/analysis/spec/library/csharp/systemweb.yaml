library: ASP.NET
language: csharp

types:
  System.Web.HttpContext:
    - "System.Web.{HttpContextBase,HttpContextWrapper,HttpContext.Current,UI.Control.Context,HttpApplication.Context,Services.WebService.Context}"
    - "System.Web.Mvc.{Controller,ControllerContext}.HttpContext"
  System.Web.HttpRequest: ["System.Web.{HttpRequestBase,HttpRequestWrapper,HttpRequest.Unvalidated}", "System.Web.{HttpContext,HttpApplication,UI.Control,Mvc.Controller}.Request"]
  System.Web.HttpResponse: ["System.Web.{HttpResponseBase,HttpResponseWrapper}", "System.Web.{HttpContext,HttpApplication,UI.Control,Mvc.Controller}.Response"]
  System.Web.HttpServerUtility: [System.Web.HttpServerUtilityBase, "System.Web.{HttpContext,HttpApplication,UI.Control,Mvc.Controller,Services.WebService}.Server"]
  System.Web.SessionState.HttpSessionState: [System.Web.HttpSessionStateBase, "System.Web.{HttpContext,UI.Control,Mvc.Controller}.Session"]
  System.Web.UI.Control: "System.Web.UI.{Page,UserControl,MasterPage}"
  System.Web.UI.Page: System.Web.UI.Control.Page
  System.Web.Mvc.ControllerContext: "System.Web.Mvc.{ActionExecuting,ActionExecuted,Authorization,Exception}Context"
  System.Web.HttpPostedFile: [System.Web.HttpPostedFileBase, System.Web.UI.WebControls.FileUpload.PostedFile]
  Microsoft.AspNetCore.Mvc.IUrlHelper: "System.Web.Mvc.{UrlHelper,Controller.Url}"

sources:
  - annotation: "System.Web.Http.From{Uri,Body}Attribute"
  - at:
      - "System.Web.HttpRequest.{Item,QueryString,Form,Params,Headers,Cookies,Files,InputStream,GetBufferedInputStream,GetBufferlessInputStream,BinaryRead,UserAgent,UrlReferrer,PathInfo}"
      - "System.Web.HttpPostedFile.{FileName,ContentType,InputStream}"
      - "System.Web.UI.WebControls.{TextBox.Text,HiddenField.Value,FileUpload.FileContent,FileUpload.FileBytes}"
      - "System.Web.UI.HtmlControls.Html{InputText,InputHidden,InputPassword,TextArea}.Value"
      - "System.Web.Http.ApiController.Request.{GetQueryNameValuePairs,Content,Headers}"
      - "System.Net.HttpListenerRequest.{QueryString,Headers,Cookies,InputStream,RawUrl,UserAgent}"
  - {at: "System.Web.HttpRequest.{RawUrl,Url,Path}", weak: true, clears: [path-traversal, open-redirect, ssrf]}
  - {at: System.Web.UI.WebControls.FileUpload.FileName, clears: path-traversal}
  - {at: System.Web.HttpRequest.ServerVariables, weak: true}

entries:
  - {extends: "System.Web.{Mvc.Controller,Mvc.AsyncController,Http.ApiController}", methods: "*", public: true, rest: text}
  - {annotation: "System.Web.{Mvc,Http}.Route{,Prefix}Attribute", role: prefix, template: true, path: arg0}
  - {annotation: "System.Web.{Mvc,Http}.HttpGetAttribute", method: GET, template: true, rest: text}
  - {annotation: "System.Web.{Mvc,Http}.HttpPostAttribute", method: POST, template: true, rest: text}
  - {annotation: "System.Web.{Mvc,Http}.HttpPutAttribute", method: PUT, template: true, rest: text}
  - {annotation: "System.Web.{Mvc,Http}.HttpDeleteAttribute", method: DELETE, template: true, rest: text}
  - {extends: System.Web.UI.Page, methods: Page_Load}
  - {extends: System.Web.IHttpHandler, methods: ProcessRequest}
  - {annotation: [System.Web.Services.WebMethodAttribute, System.ServiceModel.OperationContractAttribute], method: RPC, rest: text}

builtins:
  - {call: "System.Web.{HttpServerUtility,HttpRequest,UI.Control,Hosting.HostingEnvironment}.MapPath", does: path-concat, with: arg0}

tags:
  - {set: System.Web.HttpResponse.ContentType, tag: not-html, when: {at: value, literal: true}, unless: {at: value, matches: &html "(?i)html|svg"}}

sinks:
  - {call: "System.Web.HttpResponse.{Write,Output.Write,Output.WriteLine}", at: args, rule: xss, unless: {at: receiver, tagged: not-html}}
  - {call: ["System.Web.{HtmlString,Mvc.MvcHtmlString,Mvc.MvcHtmlString.Create,UI.LiteralControl}", "System.Web.UI.HtmlTextWriter.Write{,Line}"], at: arg0, rule: xss}
  # Unlike ASP.NET Core, MVC 5 sends content as HTML by default.
  - {call: System.Web.Mvc.Controller.Content, at: arg0, rule: xss, unless: {at: arg1}}
  - {call: System.Web.Mvc.Controller.Content, at: arg0, rule: xss, when: {at: arg1, matches: *html}}
  - {call: "*.Register{Startup,ClientScriptBlock}Script", at: arg2.., rule: xss}
  - {call: "*.RegisterClientScriptBlock", at: arg2.., rule: xss}
  - {set: ["System.Web.UI.WebControls.{Label,Literal,HyperLink,LinkButton,TableCell,CheckBox}.Text", "System.Web.UI.HtmlControls.Html{GenericControl,TableCell,Anchor}.InnerHtml"], rule: xss}
  # Error pages show the status line, and markup in it says that it is meant for one.
  - {set: System.Web.HttpResponse.StatusDescription, rule: xss, confidence: medium, when: {at: value, matches: "<[a-zA-Z!/]"}}
  - {call: ["System.Web.{HttpResponse,Mvc.Controller,Http.ApiController}.Redirect{,Permanent}", System.Web.Mvc.RedirectResult, System.Net.HttpListenerResponse.Redirect], at: arg0, rule: open-redirect}
  - {set: System.Web.HttpResponse.RedirectLocation, rule: open-redirect}
  - {call: &headers "System.Web.HttpResponse.{AddHeader,AppendHeader,Headers.Add,Headers.Set}", at: arg1, rule: open-redirect, when: {at: arg0, is: location}}
  # Line breaks in headers are encoded unless enableHeaderChecking is off.
  - {call: *headers, at: args, rule: header-injection, confidence: low}
  # A cookie's value is sent as it is, so ";" starts attributes of the attacker's own.
  - {call: System.Web.HttpCookie, at: args, rule: header-injection, severity: low, confidence: medium}
  - {set: System.Web.HttpCookie.Value, rule: header-injection, severity: low, confidence: medium}
  - {set: System.Web.HttpCookie.Secure, rule: insecure-cookie, when: &off {at: value, is: false}}
  - {set: System.Web.HttpCookie.HttpOnly, rule: insecure-cookie, when: *off, confidence: low}
  - {set: "System.Web.SessionState.HttpSessionState.*", rule: trust-boundary, confidence: low}
  - rule: path-traversal
    at: arg0
    call: ["System.Web.HttpResponse.{WriteFile,TransmitFile}", "System.Web.HttpServerUtility.{Transfer,TransferRequest,Execute}", "System.Web.{HttpPostedFile,UI.WebControls.FileUpload}.SaveAs", System.Web.Mvc.FilePathResult]
  - {call: System.Web.Mvc.Controller.File, at: arg0, rule: path-traversal, when: {at: arg0, matches: '[/\\]'}}
  - {call: System.Web.Mvc.Controller.File, at: arg0, rule: path-traversal, when: {at: arg0, isa: System.String}}

neutral:
  - "System.Web.Mvc.Controller.{Json,RedirectTo*,HttpNotFound}"
  - "System.Web.HttpResponse.{AppendCookie,SetCookie,Cookies.Add,BinaryWrite}"
sessions: "System.Web.{HttpContext,UI.Control,Mvc.Controller}.Session"
