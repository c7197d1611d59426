library: views
language: javascript
imports:
  swig: [swig, swig-templates]
builtins:
  - {call: express.Response.render, does: render, with: [arg0, arg1, receiver.locals]}
  - {call: koa.Context.render, does: render, with: [arg0, arg1, receiver.state]}
  - {call: [fastify.FastifyReply.view, hapi.ResponseToolkit.view, "{ejs,pug,swig}.renderFile", nunjucks.render], does: render, with: [arg0, arg1]}
  - {call: [swig.setDefaults, "nunjucks.{configure,Environment}"], does: escaping-off, when: {at: [arg0.autoescape, arg1.autoescape], is: false}}
neutral: [koa.Context.render, hapi.ResponseToolkit.view, swig.renderFile]
