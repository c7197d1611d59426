library: Java scripts and templates
language: java

types:
  javax.script.ScriptEngine: ["javax.script.ScriptEngineManager.getEngineBy*", javax.script.Compilable, "*.getScriptEngine"]
  org.graalvm.polyglot.Context: "org.graalvm.polyglot.Context.{create,newBuilder,allow*,option*,build}"
  org.mozilla.javascript.Context: org.mozilla.javascript.Context.enter
  jakarta.el.ExpressionFactory: [javax.el.ExpressionFactory, "{javax,jakarta}.el.ExpressionFactory.newInstance", "*.getExpressionFactory"]
  "org.apache.commons.jexl{2,3}.JexlEngine": org.apache.commons.jexl3.JexlBuilder.create
  org.apache.commons.jxpath.JXPathContext: org.apache.commons.jxpath.JXPathContext.newContext
  org.apache.commons.jexl3.JexlBuilder: "org.apache.commons.jexl3.JexlBuilder.{strict,silent,safe,cache,debug,namespaces}"
  io.pebbletemplates.pebble.PebbleEngine: "{com.mitchellbosecke.pebble,io.pebbletemplates.pebble}.PebbleEngine.Builder.build"

entries:
  # The value under validation is nearly always a caller's.
  - {extends: "{javax,jakarta}.validation.ConstraintValidator", methods: isValid, params: [text, _], role: callback}

sinks:
  - rule: code-injection
    at: arg0
    call:
      - "javax.script.ScriptEngine.{eval,compile}"
      - "groovy.lang.{GroovyShell.{evaluate,parse,run},GroovyClassLoader.parseClass}"
      - "{bsh.Interpreter.eval,org.python.util.PythonInterpreter.{exec,eval},org.jruby.embed.ScriptingContainer.runScriptlet,jdk.jshell.JShell.eval}"
      - "{org.codehaus.janino.{Script,Expression,ClassBody}Evaluator.cook,cn.hutool.script.ScriptUtil.eval}"
      - "java.net.URLClassLoader{,.newInstance}"
  - {call: ["groovy.util.Eval.{me,x,xy,xyz}", org.graalvm.polyglot.Context.eval], at: last, rule: code-injection}
  - {call: "org.mozilla.javascript.Context.evaluate{String,Reader}", at: arg1, rule: code-injection}
  - {call: [java.lang.Class.forName, java.lang.ClassLoader.loadClass], at: arg0, rule: code-injection, severity: medium, confidence: low}
  - rule: expression-injection
    at: arg0
    call:
      - "{javax,jakarta}.el.ELProcessor.{eval,getValue,setValue}"
      - "{javax,jakarta}.validation.ConstraintValidatorContext.buildConstraintViolationWithTemplate"
      - "{ognl,org.apache.commons.ognl}.Ognl.{getValue,setValue,parseExpression}"
      - "com.opensymphony.xwork2.{ognl.OgnlUtil.{getValue,setValue,compile},util.ValueStack.{findValue,findString,setValue},util.TextParseUtil.translateVariables}"
      - "org.mvel2.MVEL.{eval*,compileExpression}"
      - "org.apache.commons.jexl{2,3}.JexlEngine.create{Expression,Script}"
      - "org.apache.commons.jxpath.JXPathContext.{getValue,iterate,selectNodes,selectSingleNode}"
      - "com.googlecode.aviator.AviatorEvaluator.{execute,compile}"
      - cn.hutool.extra.expression.ExpressionUtil.eval
      - com.ql.util.express.ExpressRunner.execute
      - org.apache.commons.text.StringSubstitutor.createInterpolator.replace
  - {call: "jakarta.el.ExpressionFactory.create{Value,Method}Expression", at: arg1, rule: expression-injection}
  - {call: "org.apache.velocity.{app.Velocity,app.VelocityEngine,runtime.RuntimeInstance}.evaluate", at: arg3, rule: template-injection}
  - {call: [freemarker.template.Template, freemarker.cache.StringTemplateLoader.putTemplate], at: arg1, rule: template-injection}
  - rule: template-injection
    at: arg0
    call:
      - "org.thymeleaf.{TemplateEngine,ITemplateEngine,spring5.SpringTemplateEngine,spring6.SpringTemplateEngine}.process"
      - "{com.mitchellbosecke.pebble,io.pebbletemplates.pebble}.PebbleEngine.getLiteralTemplate"
      - "com.hubspot.jinjava.Jinjava.render{,ForResult}"
      - com.github.jknack.handlebars.Handlebars.compileInline
      - "groovy.text.{Simple,GString,Streaming}TemplateEngine.createTemplate"
      - "org.mvel2.templates.{TemplateRuntime.eval,TemplateCompiler.compileTemplate}"
