library: Razor
language: csharp
types:
  Microsoft.AspNetCore.Mvc.ViewFeatures.ViewDataDictionary: "{Microsoft.AspNetCore.Mvc.ControllerBase,System.Web.Mvc.Controller}.View{Bag,Data}"
builtins:
  - {call: &views "{Microsoft.AspNetCore.Mvc.ControllerBase,System.Web.Mvc.Controller}.{View,PartialView}", does: render-action, with: [arg0.., receiver.ViewBag, receiver.ViewData]}
neutral: *views
