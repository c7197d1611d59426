library: Jinja and Django templates
language: python
types:
  django.template.Loaded: ["django.template.loader.get_template"]
builtins:
  - {call: ["flask.{render,stream}_template", "tornado.web.RequestHandler.render{,_string}"], does: render-keywords, with: arg0}
  - {call: [django.shortcuts.render, "django.template.response.TemplateResponse"], does: render, with: [arg1, "kw:template_name", "kw:template", arg2, "kw:context"]}
  - {call: [django.shortcuts.render_to_response, django.template.loader.render_to_string], does: render, with: [arg0, "kw:template_name", arg1, "kw:context"]}
  - {call: aiohttp_jinja2.render_template, does: render, with: [arg0, arg2, "kw:context"]}
  # Starlette takes the request either first or in the context.
  - {call: ["{fastapi,starlette}.templating.Jinja2Templates.TemplateResponse", "*.TemplateResponse"], does: render, with: [arg0, "kw:name", arg1, arg2, "kw:context"]}
  - {call: [jinja2.Environment.get_template, django.template.loader.get_template], does: template, with: arg0}
  - {call: ["jinja2.Template.render{,_async}", django.template.Loaded.render], does: render-keywords, with: [receiver, arg0]}
  - {call: ["{fastapi,starlette}.templating.Jinja2Templates", tornado.web.Application], does: escaping-off, when: {at: "kw:autoescape", is: [false, null]}}
neutral: [django.template.Loaded.render]
entries:
  - {extends: django.views.View, methods: get_context_data, role: callback, renders: [receiver.template_name, return]}
