library: templates
language: go
imports:
  template: [html/template]
  texttemplate: [text/template]
  bluemonday: [github.com/microcosm-cc/bluemonday]
  pongo2: [github.com/flosch/pongo2]
  templ: [github.com/a-h/templ]
  markdown: [github.com/russross/blackfriday, github.com/gomarkdown/markdown]
  raymond: [github.com/aymerick/raymond, github.com/mailgun/raymond]
types:
  template.Template: ["template.{New,Must,ParseFiles,ParseGlob,ParseFS}", "template.Template.{New,Funcs,Delims,Option,Parse*,Clone,Lookup}"]
  texttemplate.Template: ["texttemplate.{New,Must,ParseFiles,ParseGlob,ParseFS}", "texttemplate.Template.{New,Funcs,Delims,Option,Parse*,Clone,Lookup}"]
  bluemonday.Policy: ["bluemonday.{UGC,Strict,StripTags,New}Policy"]
sinks:
  - {call: ["template.{HTML,HTMLAttr,JS,JSStr,URL}", templ.Raw, pongo2.AsSafeValue, raymond.SafeString], at: arg0, rule: xss}
  - {call: ["{template,texttemplate}.Template.Parse", "pongo2.{From{String,Bytes},RenderTemplateString}", "raymond.{,Must}{Render,Parse}"], at: arg0, rule: template-injection}
  - {call: ["{template,texttemplate}.{,Template.}Parse{Files,Glob}", pongo2.FromFile], at: args, rule: path-traversal}
  - {call: "texttemplate.Template.Execute{,Template}", at: last, rule: xss, form: deep, when: {at: arg0, isa: http.ResponseWriter}, unless: {at: arg0, tagged: not-html}}
flows:
  - {call: "texttemplate.Template.Execute{,Template}", from: [last, last.*], to: arg0, when: {at: arg0, isa: strings.Builder}}
  - {call: html.UnescapeString, as: decoded}
  - {call: "markdown.{Run,Markdown*,ToHTML}", from: arg0, as: text}
sanitizers:
  - {call: [html.EscapeString, "{template,texttemplate}.HTMLEscape{String,r}", templ.EscapeString], escapes: html}
  - {call: ["{template,texttemplate}.JSEscape{String,r}", "bluemonday.Policy.Sanitize*"], clears: xss}
  - {call: "{template,texttemplate}.URLQueryEscaper", escapes: url}
neutral: ["template.Template.{Execute*,Lookup}", "{template,texttemplate}.New"]
