library: templates
language: javascript
imports:
  pug: [pug, jade]
  handlebars: [handlebars, hbs]
  purify: [dompurify, isomorphic-dompurify]
types:
  nunjucks: ["nunjucks.{configure,Environment}"]
  handlebars: [handlebars.create, Handlebars]
  purify: [DOMPurify]
sinks:
  - call:
      - "{pug,ejs,handlebars,dot,swig,swig-templates,nunjucks,hogan.js,squirrelly}.compile"
      - "{pug,ejs,swig,swig-templates,eta,squirrelly,velocityjs,art-template}.render"
      - "{nunjucks,eta.Eta}.renderString"
      - dot.template
      - "liquidjs.Liquid.parseAndRender{,Sync}"
    at: arg0
    rule: template-injection
  - {call: twig.twig, at: arg0.data, rule: template-injection}
  - {call: mustache.render, at: arg0, rule: xss}
  - {call: ["{pug,ejs}.renderFile", pug.compileFile, nunjucks.render], at: arg0, rule: path-traversal}
  - {call: [handlebars.SafeString, nunjucks.runtime.SafeString], at: arg0, rule: xss}
flows:
  - {call: ["marked{,.marked}{,.parse}", showdown.Converter.makeHtml], from: arg0, as: text}
  - {call: [he.decode, he.unescape, html-entities.decode, "entities.decode*"], from: arg0, as: decoded}
  - {call: &markdown "markdown-it.render{,Inline}", from: arg0, as: text, when: &rawHTML {at: receiver, tagged: raw-html}}
sanitizers:
  - {call: [escape-html, "he.{encode,escape}", html-entities.encode, "entities.{encode*,escape,escapeUTF8,escapeAttribute}", html-escaper.escape, escape-goat.htmlEscape, "handlebars{,.Utils}.escapeExpression", ejs.escapeXML], from: arg0, as: text, escapes: html}
  - {call: [purify.sanitize, sanitize-html, "xss{,.filterXSS}", "xss-filters.*", serialize-javascript], from: arg0, as: text, clears: xss}
  - {call: [striptags, entities.escapeText], from: arg0, as: text, escapes: tags}
  - {call: *markdown, from: arg0, as: text, clears: xss, unless: *rawHTML}
tags:
  - {call: markdown-it, on: return, tag: raw-html, when: {at: [arg0.html, arg1.html], is: true}}
  - {call: markdown-it, on: return, tag: raw-html, when: {at: arg0, is: commonmark}, unless: {at: arg1.html, is: false}}
