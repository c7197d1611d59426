library: dom
language: javascript
imports:
  react: [react, preact, preact/compat]
  $: [jquery]
  angular: ["@angular/router", "@angular/platform-browser"]
types:
  Location: [location, globalThis.location, document.location]
  document: [globalThis.document]
  $: [jQuery, "$.{find,closest,parent,children,first,last,eq,empty,addClass,removeClass,append,appendTo}"]
  angular.Route: [angular.ActivatedRoute, angular.ActivatedRoute.snapshot]
sources:
  # Code that reads these runs in the browser, where only the page itself is at risk.
  - at: ["Location.{hash,search}", "dom.MessageEvent.data", "{next,remix}.useSearchParams", "{next,remix}.useParams", next.useRouter.query, "remix.useLocation.{search,hash}", "angular.Route.{queryParams,queryParamMap,params,paramMap,fragment}"]
    clears: [ssrf, path-traversal, regex-injection]
  - {at: [Location.href, "document.{URL,documentURI,referrer}"], clears: [ssrf, path-traversal, regex-injection], escapes: url}
sinks:
  - {set: "*.{innerHTML,outerHTML,srcdoc}", rule: xss}
  - {call: ["document.{write,writeln}", "*.{createContextualFragment,setHTMLUnsafe}", "{angular.DomSanitizer,*}.bypassSecurityTrust*"], at: arg0, rule: xss}
  - {call: "*.insertAdjacentHTML", at: arg1, rule: xss}
  - {call: "$.{html,append,prepend,after,before,replaceWith,wrap}", at: arg0, rule: xss}
  - {call: [$, jQuery], at: arg0, rule: xss, when: {at: arg0, matches: '^\s*<'}}
  - {call: $.globalEval, at: arg0, rule: code-injection}
  - {call: react.createElement, at: [arg1.dangerouslySetInnerHTML.__html, arg1.srcDoc], rule: xss}
  - {set: [Location.href, "{globalThis,document}.location"], rule: open-redirect}
  - {call: ["Location.{assign,replace}", globalThis.open, "next.useRouter.{push,replace}"], at: arg0, rule: open-redirect}
  - {call: "*.setAttribute", at: arg1, rule: xss, when: {at: arg0, matches: '(?i)^(srcdoc|on(click|load|error|change|submit|focus|blur|input|mouse\w+|key\w+))$'}}
  - {call: ["{,globalThis.}set{Timeout,Interval}"], at: arg0, rule: code-injection, when: {at: arg0, matches: '\w\('}}
  - {call: $.getScript, at: arg0, rule: code-injection, when: {at: arg0, matches: '^((https?:)?//)?\x00+($|[^\x00/])'}}
  - {set: document.createElement.src, rule: xss, when: [{at: receiver, tagged: script}, {at: value, matches: '^((https?:)?//)?\x00+($|[^\x00/])'}]}
neutral: ["$.{text,val,attr,prop,data,find,css}", "{,globalThis.}history.{push,replace}State", "document.{getElement*,querySelector*,createTextNode}", "react.useRef"]
flows:
  - {call: "react.{useCallback,memo,forwardRef}", from: arg0, as: same}
  # Whoever picks the whole address writes the response.
  - {call: XMLHttpRequest.open, when: {at: arg1, matches: '^\x00$'}, from: arg1, to: receiver, as: decoded}
builtins:
  # A component is called with its props. An element's name is no function, so React escapes those.
  - {call: react.createElement, unless: {at: arg0, matches: '^[\w:-]*$'}, does: call, with: [arg0, arg1]}
  - {call: react.useMemo, does: call, with: arg0}
  - {call: react.useState, does: list, with: arg0}
  - {call: $.inArray, does: index-of, with: [arg1, arg0]}
entries:
  - {call: [addEventListener, globalThis.addEventListener], when: {at: arg0, is: message}, handlers: arg1, params: dom.MessageEvent, role: callback}
tags:
  - {call: document.createElement, when: {at: arg0, is: script}, on: return, tag: script}
