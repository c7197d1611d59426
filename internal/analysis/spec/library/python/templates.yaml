library: templates
language: python
types:
  jinja2: [jinja2.environment]
  jinja2.Template: ["jinja2.Environment.{get_template,select_template,from_string}"]
  jinja2.Environment: [jinja2.nativetypes.NativeEnvironment]
  markupsafe.Markup: ["{flask,jinja2}.Markup"]
neutral: ["markupsafe.Markup.{format,join}", "*.{render_template,render_to_string,TemplateResponse}"]
sinks:
  - {call: "{jinja2.{Template,Environment.{from_string,compile_expression}},mako.template.Template,tornado.template.Template,chameleon.PageTemplate,Cheetah.Template.Template}", at: [arg0, "kw:source", "kw:text"], rule: template-injection}
  - {call: "{markupsafe,flask,jinja2}.Markup", at: arg0, rule: xss}
tags:
  - {call: "jinja2.{Environment,Template}", on: return, tag: raw-output, unless: {at: "kw:autoescape"}}
  - {call: "jinja2.{Environment,Template}", on: return, tag: raw-output, when: {at: "kw:autoescape", is: false}}
flows:
  - {call: "jinja2.{Template,Environment.from_string}", from: [arg0, "kw:source"], as: text}
  - {call: "jinja2.Template.render{,_async}", from: receiver, as: text}
  - {call: "jinja2.Template.render{,_async}", from: args, as: text, when: {at: receiver, tagged: raw-output}}
  - {call: "jinja2.Template.render{,_async}", from: args, escapes: html, unless: {at: receiver, tagged: raw-output}}
  - {call: "{markdown.markdown,markdown2.markdown,mako.template.Template.render}", from: args, as: text}
sanitizers:
  - {call: "{{markupsafe,flask,jinja2}.escape,markupsafe.{escape_silent,Markup.escape}}", from: arg0, escapes: html}
  - {call: "{bleach.{clean,Cleaner.clean,sanitizer.Cleaner.clean},nh3.clean*}", from: arg0, clears: xss}
  - {call: "slugify.slugify", clears: all}
