# The syntax of each template engine.
#
# languages   Whose code renders it, the most usual first.
# extensions  Its own. Those in shares are its only if the file holds one of hints, or if it has no hints
#             and no earlier engine took the file.
# escaped     Extensions that escape whatever the program's settings say.
# markers     A template that nothing renders is read only if it holds one of these.
# self        Names for the current context, and root names for the outermost one.
# inputs      Paths that are the request's own data. "f()" is a call of f with an argument.
# markup      Paths that hold the framework's own markup.
# raw         Functions and filters that turn escaping off. These and functions are lower-case globs.
# functions   What the others do: keeps the text, picks an element, serializes every field, escapes HTML, or clears all harm.
# traits      contextual: its escaping fits the place in the page, or it does not write HTML itself.
#             prefix-calls: "f x" is a call. bare-methods: "x.f" may be one. defines: a template may name its parts.
#             hyphens: a name may hold "-".
#             relative: a bare name is a field of the current context. php: "." joins text, and "$" is no part of a name.
# tags        The first whose open, and next, fit is taken. A close that is a bracket or ">" skips nested brackets and
#             quotes. After a tag with peek, scanning goes on inside it.
#             The first of its forms whose patterns all match decides what it does; otherwise its own does applies.
#
# An action reads the groups that the patterns name. Without any, the whole tag is the value.
#   print, raw          Write value, with or without escaping.
#   each, bind          Give names an element of value, or value itself. With no names, that becomes the context.
#   assign              Bind the name=value pairs in args.
#   shadow              Bind names to something unknown.
#   include             Render the template name, with the pairs in args and with value as its context.
#   inherit             Take on the names that the template name binds outside any scope.
#   define              The file also answers to name.
#   open, close         Start and end the scope of bindings and of unescape and escape, which switch escaping.
#   skip, stop          Do nothing; or stop reading, since the file is not HTML.

- name: EJS
  languages: [javascript]
  extensions: [.ejs]
  shares: &html [.html, .htm]
  hints: ["<%"]
  markers: ["<%-"]
  self: [locals]
  markup: [body, script, style, meta, defineContent]
  functions: &functions
    keeps: [default, default_if_none, d, lower, upper, title, capitalize, capfirst, trim, strip, lstrip, rstrip, chomp, squish, downcase, upcase,
      titleize, humanize, "to*case", tolower, toupper, strtolower, strtoupper, ucfirst, ucwords, string, str, tostring, to_s, "truncate*",
      slice, substr, substring, replace, replaceall, gsub, sub, cut, concat, join, implode, split, sort, reverse, items, values, entries, list,
      map, filter, format, print, printf, sprintf, or, nl2br, markdown, marked, "unescape*", "decodeuri*", urldecode, html_entity_decode, presence]
    picks: [first, last, random, index]
    serializes: [stringify, dump, pprint, inspect, print_r, var_export]
    escapes: [e, h, escape, forceescape, force_escape, escapehtml, escapexml, html_escape, html_escape_once, htmlescape, htmlencode, html,
      htmlspecialchars, htmlentities]
    clears: ["*escape*", "*sanit*", "*purif*", "*encode*", "*xss*", "clean*", "bleach*", "*json*", serialize, "strip*tags", "slug*", j, js, urlquery,
      length, len, size, count, int, float, round, abs, number, parseint, parsefloat, intval, to_i, to_f, tofixed, "*number*", "*format*",
      date, time, "*since", yesno, pluralize, "*url", "*url_for", "*_path", path, route, static, asset, "csrf*", not, eq, ne, "*[?]"]
  tags:
    - {open: "<%%"}
    - {open: "<%#", close: "%>"}
    - open: "<%-"
      close: "%>"
      does: [raw]
      forms: [&ejsInclude {match: ['^(?:await )?(?:include|partial|layout)\b[\s(]*[''"`]?(?P<name>[\w./-]+)[''"`]?(?P<args>.*)'], does: [include]}]
    - {open: "<%=", close: "%>", does: [print]}
    - open: "<%"
      close: "%>"
      forms:
        - *ejsInclude
        - &forEach {match: ['(?P<value>[\w$.\[\]]+)\.(?:forEach|map)\(\s*(?:async )?(?:function\s*)?\(?\s*(?P<names>[\w$]+)'], does: [each]}
        - {match: ['\bfor\s*\(\s*(?:const|let|var)?\s*(?P<names>[\w$]+) of (?P<value>[^{]+)\)'], does: [each]}
        - &declaration {match: ['(?:^|\s)(?:const|let|var) (?P<args>.+)'], does: [assign]}

- name: Handlebars
  languages: [javascript, java]
  extensions: [.hbs, .handlebars, .mustache, .hjs]
  shares: *html
  hints: ["{{{", "{{#", "{{>"]
  markers: ["{{{", "{{&", "{{~{"]
  self: [this, "."]
  root: ["@root", ".."]
  markup: [body, yield]
  functions: *functions
  traits: [prefix-calls, relative]
  tags:
    - {open: '\{{'}
    - {open: "{{!--", close: "--}}"}
    - {open: "{{!", close: "}}"}
    - {open: "{{{{", close: "{{{{/"}
    - {open: "{{{", close: "}}}", does: [raw]}
    - {open: "{{~{", close: "}}", does: [raw]}
    - {open: "{{&", close: "}}", does: [raw]}
    - open: "{{"
      close: "}}"
      does: [print]
      forms:
        - {match: ['^#each\s+(?P<value>.+?)(?:\s+as\s+\|\s*(?P<names>\w+).*)?$'], does: [open, each]}
        - {match: ['^#with\s+(?P<value>.+?)(?:\s+as\s+\|\s*(?P<names>\w+).*)?$'], does: [open, bind]}
        - {match: ['^#(?P<value>[\w.]+)$'], does: [open, each]}
        - {match: ['^(?:#|\^.)'], does: [open]}
        - {match: ['^/'], does: [close]}
        - {match: ['^>\s*[''"]?(?P<name>[\w./-]+)[''"]?(?:\s+(?P<value>[\w.]+)(?:\s|$))?(?P<args>.*)'], does: [include]}
        - {match: ['^(?:else\b|\^)'], does: [skip]}

- name: Nunjucks
  languages: [javascript]
  extensions: [.njk, .nunjucks, .swig]
  shares: *html
  markers: [safe, autoescape]
  raw: [safe, raw]
  markup: [super, caller]
  functions: *functions
  tags: &jinja
    - {open: "{#", close: "#}"}
    - {open: "{%", next: '^-?\s*comment\b', close: endcomment}
    - {open: "{%", next: '^-?\s*raw\s*-?%\}', close: endraw}
    - {open: "{%", next: '^-?\s*verbatim\b', close: endverbatim}
    - {open: "{{", close: "}}", does: [print]}
    - open: "{%"
      close: "%}"
      forms:
        - {match: ['^for\s+(?P<names>.+?)\s+in\s+(?P<value>.+)'], does: [open, each]}
        - {match: ['^set\s+(?P<args>.+)'], does: [assign]}
        - {match: ['^with\s+(?P<value>\S+)\s+as\s+(?P<names>\w+)$'], does: [open, bind]}
        - {match: ['^with\b(?P<args>.*)'], does: [open, assign]}
        - {match: ['^(?:import\s.*\sas|from\s.*\simport)\s+(?P<names>.+)'], does: [bind]}
        - {match: ['^macro\s+\w+\s*\((?P<names>.*)\)'], does: [open, shadow]}
        - {match: ['^autoescape\s+(?i:off|false|none)'], does: [open, unescape]}
        - {match: ['^autoescape\b'], does: [open, escape]}
        - {match: ['^end(?:for|with|macro|autoescape)\b'], does: [close]}
        - {match: ['^extends\s+[''"](?P<name>[^''"]+)'], does: [include, inherit]}
        - {match: ['^(?:include|embed)\s+[''"](?P<name>[^''"]+)[''"](?:\s+with\b(?P<args>.*))?'], does: [include]}
        - {match: ['^raw\s+(?P<value>.+)'], does: [raw]}

# Django's and Tornado's templates too.
- name: Jinja
  languages: [python]
  extensions: [.jinja, .jinja2]
  shares: [.html, .htm, .j2]
  markers: [safe, autoescape, "% raw ", request.]
  raw: [safe, safeseq]
  inputs: [request.args, request.form, request.values, request.cookies, request.json, request.query_params, request.path_params,
    request.GET, request.POST, request.COOKIES, handler.get_argument]
  markup: [super, caller, block.super]
  functions: *functions
  tags: *jinja

- name: Twig
  languages: [php, javascript]
  extensions: [.twig]
  markers: [raw, autoescape, app.request.]
  raw: [raw]
  inputs: [app.request.query, app.request.request, app.request.cookies, app.request.content]
  markup: [parent, block]
  functions: *functions
  tags: *jinja

- name: Pug
  languages: [javascript]
  extensions: [.pug, .jade]
  markers: ["!=", "!{"]
  self: [locals, self]
  functions: *functions
  traits: [contextual]
  tags:
    - {open: "\n", next: '^[ \t]*//', close: "\n"}
    - {open: '\!{'}
    - {open: "!{", close: "}", does: [raw]}
    - open: "\n"
      close: "\n"
      peek: true
      forms:
        - {match: ['^(?:each|for)\s+(?P<names>[\w$]+)(?:\s*,\s*[\w$]+)?\s+(?:in|of)\s+(?P<value>.+)'], does: [each]}
        - {match: ['^(?:include|extends)\s+(?P<name>\S+)'], does: [include]}
        - {match: ['^mixin\s+[\w-]+\s*\((?P<names>.*)\)'], does: [shadow]}
        - {match: ['^(?:[\w.#-]+: )*[\w.#-]*(?:\(.*\))?[\w.#-]*!=(?P<value>.+?)(?: // .*)?$'], does: [raw]}
        - {match: ['^[\w.#-]+\((?:.*[\s,])?[\w-]+!=\s*(?P<value>[^\s,)]+)'], does: [raw]}
        - *forEach
        - *declaration

- name: Vue
  languages: [javascript]
  extensions: [.vue]
  markers: [v-html]
  self: [this]
  inputs: [$route.query, $route.params, $route.hash]
  functions: *functions
  traits: [contextual]
  tags:
    - {open: "<!--", close: "-->"}
    - {open: 'v-html="', close: '"', does: [raw]}
    - {open: "v-html='", close: "'", does: [raw]}
    - {open: 'v-for="', close: '"', forms: [{match: ['^\(?\s*(?P<names>[\w$]+).*?\s(?:in|of)\s(?P<value>.+)'], does: [each]}]}

- name: ERB
  languages: [ruby]
  extensions: [.erb, .rhtml]
  escaped: [.html.erb]
  markers: [raw, html_safe, "<%==", params]
  raw: [raw, html_safe]
  inputs: [params, cookies, request.params, request.query_parameters]
  markup: [yield, content_for]
  functions: *functions
  traits: [prefix-calls, bare-methods]
  tags:
    - {open: "<%%"}
    - {open: "<%#", close: "%>"}
    - {open: "<%==", close: "%>", does: [raw]}
    - open: "<%="
      close: "%>"
      does: [print]
      forms: [{match: ['^(?:render|erb)\b[\s(]*(?::?(?:partial|template):?\s*(?:=>)?\s*)?[''":](?P<name>[\w./-]+)[''"]?(?P<args>.*)'], does: [include]}]
    - open: "<%"
      close: "%>"
      forms:
        - {match: ['^(?P<value>.+)\.(?:each|map|find_each|each_with_index)\s*(?:do|\{)\s*\|\s*(?P<names>\w+)'], does: [each]}
        - {match: ['^for\s+(?P<names>\w+)\s+in\s+(?P<value>.+)'], does: [each]}
        - {match: ['^(?P<args>@?\w+\s*=[^=~].*)'], does: [assign]}

- name: Blade
  languages: [php]
  extensions: [.blade.php]
  markers: ["{!!", request(]
  inputs: [_GET, _POST, _REQUEST, _COOKIE, request(), old(), request.input, request.query, request.all, Request.input, Request.query, Input]
  markup: [slot, attributes]
  functions: *functions
  traits: [php]
  tags:
    - {open: "{{--", close: "--}}"}
    - {open: "@{{"}
    - {open: "@{!!"}
    - {open: "@verbatim", close: "@endverbatim"}
    - {open: "{!!", close: "!!}", does: [raw]}
    - {open: "{{", close: "}}", does: [print]}
    - {open: "@endforeach", does: [close]}
    - {open: "@endforelse", does: [close]}
    - {open: "@php", next: '^\s+[^(\s]', close: "@endphp", forms: [{match: ['(?P<args>.+)'], does: [assign]}]}
    - open: "@"
      next: '^(?:foreach|forelse|include\w*|extends|php) ?\('
      close: ")"
      forms:
        - {match: ['^for\w+ ?\((?P<value>.+)\s+as\s+(?P<names>.+)'], does: [open, each]}
        - {match: ['^php ?\((?P<args>.+)'], does: [assign]}
        - {match: ['[''"](?P<name>[\w./:-]+)[''"](?P<args>.*)'], does: [include]}

# The Java front end reads the scriptlets.
- name: JSP
  languages: [java]
  extensions: [.jsp, .jspf]
  markers: ["${"]
  self: [requestScope]
  inputs: [param, paramValues, cookie]
  markup: [pageContext, fn, initParam]
  functions: *functions
  tags:
    - {open: "<%--", close: "--%>"}
    - open: "<%@"
      close: "%>"
      forms:
        - {match: ['^include\s+file="(?P<name>[^"]+)"'], does: [include]}
        - {match: ['isELIgnored="true"|contentType="(?:application/json|text/plain)'], does: [stop]}
    - {open: "<%", close: "%>"}
    - {open: '\${'}
    - {open: "${", close: "}", does: [raw]}
    - open: "<"
      next: '^/?\w+:'
      close: ">"
      forms:
        - {match: ['^\w+:out\s', '\sescapeXml=["'']false', &value '\svalue=["''](?P<value>\$\{.*?\})'], does: [raw]}
        - {match: ['^\w+:out\s', *value], does: [print]}
        - {match: ['^\w+:forEach\s', &var '\svar=["''](?P<names>\w+)', '\sitems=["''](?P<value>\$\{.*?\})'], does: [each]}
        - {match: ['^\w+:set\s', *var, *value], does: [bind]}
        - {match: ['^jsp:include\s+page=["''](?P<name>[^"''?]+)'], does: [include]}

- name: Thymeleaf
  languages: [java]
  shares: *html
  markers: [utext, "[("]
  inputs: [param]
  functions: *functions
  traits: [contextual]
  tags:
    - {open: "<!--/*", next: '^[^/]', close: "*/-->"}
    - {open: "[(", next: '^[$*#|]', close: ")]", does: [raw]}
    - {open: "th", next: '^[:-]utext="', close: ">", peek: true, forms: [{match: ['"(?P<value>[^"]*)'], does: [raw]}]}
    - open: "<"
      next: '^[a-zA-Z]'
      close: ">"
      peek: true
      forms:
        - {match: ['th[:-]each="\s*(?P<names>\w+)[^:"]*:(?P<value>[^"]*)'], does: [each]}
        - {match: ['th[:-]with="(?P<args>[^"]*)'], does: [assign]}
        - {match: ['th[:-]object="(?P<value>[^"]*)'], does: [bind]}
        - {match: ['(?:th[:-](?:insert|replace|include)|layout:decorate)="(?:~\{)?\s*(?P<name>[\w./-]+)[^"(]*(?P<args>[^"]*)'], does: [include]}

- name: Razor
  languages: [csharp]
  extensions: [.cshtml]
  markers: [Html.Raw]
  self: [Model, ViewBag, ViewData]
  inputs: [Context.Request.Query, Context.Request.Form, Context.Request.Cookies, HttpContext.Request.Query, Request.Query, Request.QueryString,
    Request.Form, Request.Params, Request.Cookies, Request.Unvalidated]
  functions: *functions
  traits: [contextual]
  tags:
    - {open: "@*", close: "*@"}
    - {open: "Html.Raw(", close: ")", does: [raw]}
    - {open: "foreach", next: '^\s*\(', close: ")", forms: [{match: ['(?P<names>\w+)\s+in\s+(?P<value>.+)'], does: [each]}]}
    - {open: "var ", next: '^\w+\s*=', close: ";", peek: true, forms: [{match: ['^(?P<args>[^@]+)$'], does: [assign]}]}
    - {open: "Html.", next: '^(?:Render)?Partial(?:Async)?\(', close: ")", forms: [{match: ['"(?P<name>[^"]+)"(?:\s*,(?P<value>[^,]+))?'], does: [include]}]}
    - open: "<partial "
      close: ">"
      forms:
        - {match: [&partial 'name="(?P<name>[^"]+)', '(?:model|for)="@?(?P<value>[^"]+)'], does: [include]}
        - {match: [*partial], does: [include]}

# html/template has no raw output of its own, so projects add a function for it.
- name: Go template
  languages: [go]
  extensions: [.gohtml]
  shares: [.html, .htm, .tmpl, .tpl]
  markers: [afe, raw, Raw, noescape, unescape, tr2html]
  raw: [safe, "safe[hju]*", raw, rawhtml, noescape, "unescape*", str2html, htmlsafe]
  self: ["."]
  root: [$]
  functions: *functions
  traits: [contextual, prefix-calls, defines]
  tags:
    - {open: "{{", next: '^-?\s*/\*', close: "*/"}
    - open: "{{"
      close: "}}"
      does: [print]
      forms:
        - {match: ['^range\s+(?:(?:\$\w+\s*,\s*)?(?P<names>\$\w+)\s*:=)?(?P<value>.+)'], does: [open, each]}
        - {match: ['^with\s+(?:(?P<names>\$\w+)\s*:=)?(?P<value>.+)'], does: [open, bind]}
        - {match: ['^(?:define|block)\s+"(?P<name>[^"]+)'], does: [open, define]}
        - {match: ['^if\b'], does: [open]}
        - {match: ['^end$'], does: [close]}
        - {match: ['^else\b'], does: [skip]}
        - {match: ['^template\s+"(?P<name>[^"]+)"(?P<value>.*)'], does: [include]}
        - {match: ['^(?P<names>\$\w+)\s*:?=(?P<value>.+)'], does: [bind]}

# Only its expressions are read here.
- name: GitHub Actions
  functions:
    keeps: [format, join, fromjson, case]
    serializes: [tojson]
    clears: [contains, startswith, endswith, hashfiles]
  traits: [hyphens]
