library: views
language: java
types:
  jakarta.servlet.RequestDispatcher: [javax.servlet.RequestDispatcher, &dispatcher "{{javax,jakarta}.servlet.ServletRequest,jakarta.servlet.ServletContext}.getRequestDispatcher"]
builtins:
  - {call: "org.springframework.{ui.{Model,ModelMap}.{addAttribute,put},web.servlet.ModelAndView.addObject}", does: put, when: {at: arg1}}
  - {call: "org.springframework.{ui.{Model,ModelMap}.addAllAttributes,web.servlet.ModelAndView.addAllObjects}", does: merge}
  - {call: org.springframework.web.servlet.ModelAndView, does: template, with: arg0..}
  - {call: org.springframework.web.servlet.ModelAndView.setViewName, does: template}
  - {call: *dispatcher, does: template, with: arg0}
  - {call: "jakarta.servlet.RequestDispatcher.{forward,include}", does: render, with: [receiver, arg0]}
