library: .NET encoders
language: csharp

imports:
  System.Text.Encodings.Web: [global]

types:
  System.Text.Encodings.Web.HtmlEncoder: "System.Text.Encodings.Web.HtmlEncoder.{Default,Create}"
  System.Text.Encodings.Web.UrlEncoder: "System.Text.Encodings.Web.UrlEncoder.{Default,Create}"
  System.Text.Encodings.Web.JavaScriptEncoder: "System.Text.Encodings.Web.JavaScriptEncoder.{Default,Create}"
  System.Web.HttpUtility: [System.Net.WebUtility, System.Web.HttpServerUtility, System.Web.Security.AntiXss.AntiXssEncoder, "Microsoft.Security.Application.{Encoder,AntiXss}"]

flows:
  - {call: ["System.Web.HttpUtility.{HtmlDecode,UrlDecode*,UrlTokenDecode,ParseQueryString}", System.Uri.UnescapeDataString], from: arg0, as: decoded}
  - {call: [System.Uri.EscapeUriString, System.Web.HttpUtility.UrlPathEncode], from: arg0, clears: header-injection}

sanitizers:
  - {call: ["System.Web.HttpUtility.{HtmlEncode,HtmlAttributeEncode,XmlEncode,XmlAttributeEncode}", System.Text.Encodings.Web.HtmlEncoder.Encode], from: arg0, escapes: html}
  - {call: System.Security.SecurityElement.Escape, from: arg0, escapes: html, clears: [xpath-injection, xxe]}
  - call: ["System.Web.HttpUtility.UrlEncode*", System.Uri.EscapeDataString, System.Text.Encodings.Web.UrlEncoder.Encode]
    from: arg0
    escapes: url
    clears: [path-traversal, ldap-injection]
  - call: ["System.Web.HttpUtility.JavaScript{,String}Encode", System.Text.Encodings.Web.JavaScriptEncoder.Encode, "Ganss.{Xss,XSS}.{,I}HtmlSanitizer.Sanitize*", "Microsoft.Security.Application.Sanitizer.GetSafeHtml*"]
    from: arg0
    clears: xss
  - {call: "System.Web.HttpUtility.Ldap*Encode", from: arg0, clears: ldap-injection}
