library: System.Diagnostics
language: csharp

imports:
  System.Diagnostics: [global]
  System.Reflection: [global]

types:
  System.Diagnostics.ProcessStartInfo: System.Diagnostics.Process.StartInfo
  System.Management.Automation.PowerShell: "System.Management.Automation.PowerShell.{Create,Add*}"
  System.CodeDom.Compiler.CodeDomProvider: [System.CodeDom.Compiler.CodeDomProvider.CreateProvider, Microsoft.CSharp.CSharpCodeProvider, Microsoft.VisualBasic.VBCodeProvider]
  System.Reflection.Assembly: "System.Reflection.Assembly.{Load*,Get*Assembly}"
  CliWrap.Command: [CliWrap.Cli.Wrap, "CliWrap.Command.With*"]
  Jint.Engine: Jint.Engine.SetValue

tags:
  - {set: System.Diagnostics.ProcessStartInfo.FileName, tag: shell, when: {at: value, matches: &shell '(?i)(^|[/\\])(cmd|powershell|pwsh|(ba|z|da)?sh)(\.exe)?$'}}
  - {call: System.Diagnostics.ProcessStartInfo, on: return, tag: shell, when: {at: arg0, matches: *shell}}

sinks:
  - {call: &starts "System.Diagnostics.{Process.Start,ProcessStartInfo}", at: [arg0, kw:fileName], rule: command-injection, unless: {at: arg0, isa: System.Diagnostics.ProcessStartInfo}}
  - {set: System.Diagnostics.ProcessStartInfo.FileName, rule: command-injection}
  # One string is split at spaces, so input in it adds arguments of its own even with no shell.
  - {call: *starts, at: [arg1, kw:arguments], rule: command-injection, when: &runsShell {at: arg0, matches: *shell}}
  - {call: *starts, at: [arg1, kw:arguments], rule: command-injection, confidence: medium, unless: [*runsShell, &list {at: arg1.0}]}
  - {call: *starts, at: [arg0, arg1], rule: command-injection, form: argv, when: *list, unless: *runsShell}
  - {set: System.Diagnostics.ProcessStartInfo.Arguments, rule: command-injection, when: &inShell {at: receiver, tagged: shell}}
  - {set: System.Diagnostics.ProcessStartInfo.Arguments, rule: command-injection, confidence: medium, unless: *inShell}
  - {call: System.Diagnostics.ProcessStartInfo.ArgumentList.Add, at: arg0, rule: command-injection, when: *inShell}
  - {call: System.Diagnostics.ProcessStartInfo.ArgumentList.Add, at: arg0, rule: argument-injection, confidence: medium, unless: *inShell}
  - {call: CliWrap.Command.WithArguments, at: arg0, rule: command-injection, confidence: medium, when: {at: arg0, matches: " "}}
  - rule: command-injection
    at: arg0
    call: [CliWrap.Cli.Wrap, "System.Management.Automation.PowerShell.Add{Script,Command}", "Renci.SshNet.SshClient.{Run,Create}Command"]
  - rule: code-injection
    at: arg0
    call:
      - "Microsoft.CodeAnalysis.CSharp.Scripting.CSharpScript.{EvaluateAsync,RunAsync,Create}"
      - "System.Reflection.Assembly.{Load,LoadFrom,LoadFile,UnsafeLoadFrom,CreateInstance}"
      - "{Jint.Engine,Microsoft.ClearScript.V8.V8ScriptEngine,Microsoft.Scripting.Hosting.ScriptEngine}.{Execute,Evaluate}"
      - "{NLua.Lua,MoonSharp.Interpreter.Script}.DoString"
  - {call: "System.CodeDom.Compiler.CodeDomProvider.CompileAssemblyFromSource", at: arg1.., rule: code-injection}
  # Input chooses the class whose constructor runs.
  - {call: "System.Activator.CreateInstance{,From}", at: arg0, rule: code-injection, confidence: medium}
  - {call: "System.Activator.CreateInstance{,From}", at: arg1, rule: code-injection, confidence: medium, when: {at: arg0, matches: "."}}
  - {call: System.Activator.CreateInstance, at: arg1, rule: code-injection, confidence: medium, when: {at: arg0, is: [null]}}
  - {call: ["DynamicExpresso.Interpreter.{Eval,Parse}", System.Linq.Dynamic.Core.DynamicExpressionParser.ParseLambda], at: args, rule: expression-injection}
  - {call: "System.Data.DataTable.{Select,Compute}", at: arg0, rule: expression-injection, severity: medium}
  - {set: System.Data.DataView.RowFilter, rule: expression-injection, severity: medium}
  - rule: template-injection
    at: arg0
    call: ["RazorEngine.Engine.Razor.{RunCompile,Compile}", RazorEngine.Razor.Parse, RazorEngineCore.RazorEngine.Compile, "Scriban.Template.Parse", HandlebarsDotNet.Handlebars.Compile]
  - {call: "{*,RazorLight.RazorLightEngine}.CompileRenderStringAsync", at: arg1, rule: template-injection}

flows:
  - {call: "{System.Type,System.Reflection.Assembly}.GetType", from: arg0}
