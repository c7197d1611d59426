library: views
language: go
flows:
  - {call: template.Must, from: arg0, as: same}
builtins:
  - {call: "template.{,Template.}ParseFiles", does: template, with: arg0}
  - {call: template.Template.Lookup, does: template, with: arg0}
  - {call: template.Template.Execute, does: render, with: [receiver, arg1]}
  - {call: [template.Template.ExecuteTemplate, gin.Context.HTML, echo.Context.Render], does: render, with: [arg1, arg2]}
  - {call: fiber.Ctx.Render, does: render, with: [arg0, arg1]}
neutral: [gin.Context.HTML]
