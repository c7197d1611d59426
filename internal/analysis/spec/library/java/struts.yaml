library: Struts
language: java

types:
  org.apache.struts.action.Action: "org.apache.struts.actions.BaseAction"
  org.apache.struts.actions.DispatchAction: "org.apache.struts.actions.{Event,Lookup,Mapping}DispatchAction"
  org.apache.struts2.ActionSupport: com.opensymphony.xwork2.ActionSupport
  org.apache.struts2.ActionContext: [com.opensymphony.xwork2.ActionContext, org.apache.struts2.ActionContext.getContext]

injected: org.apache.struts.action.ActionMapping

sources:
  - {at: org.apache.struts2.ActionContext.getParameters}
  - {annotation: org.apache.struts2.interceptor.parameter.StrutsParameter}

entries:
  - {extends: org.apache.struts.action.Action, methods: [execute, perform], params: [_, text]}
  - {extends: org.apache.struts.actions.DispatchAction, methods: "*", public: true, params: [_, text]}
  - {extends: org.apache.struts2.ActionSupport, methods: execute}

sinks:
  - {call: "org.apache.struts.action.{ActionRedirect,RedirectingActionForward}", at: arg0, rule: open-redirect}
  - {call: "{com.opensymphony.xwork2,org.apache.struts2}.util.TextParseUtil.translateVariables", at: [arg0, arg1], rule: expression-injection}
  - {call: "{com.opensymphony.xwork2,org.apache.struts2}.util.ValueStack.{findValue,findString,setValue}", at: arg0, rule: expression-injection}
