library: process
language: ruby
sinks:
  - {call: "`", at: arg0, rule: command-injection}
  # One string goes to the shell. Several are a program and its arguments.
  - {call: &run "{system,exec,spawn,sh,Kernel.{system,exec,spawn},Process.{spawn,exec},PTY.spawn,IO.popen,Open3.{popen*,capture*},POSIX.Spawn.{spawn,popen4,Child}}", at: arg0, rule: command-injection, unless: [{at: arg1}, {at: arg0.0, literal: true}]}
  - {call: *run, at: arg0, form: argv, rule: command-injection, when: {at: arg0.0, literal: true}, unless: {at: arg1}}
  - {call: *run, at: "arg0..", form: argv, rule: command-injection, when: {at: arg1}}
  - {call: "Open3.pipeline*", at: "arg0..", form: statement, rule: command-injection}
  - {call: "*.exec!", at: arg0, rule: command-injection}
  # A name that starts with "|" runs a command.
  - {call: "{open,Kernel.open,IO.{read,readlines,binread,write,foreach}}", at: arg0, rule: command-injection, when: {at: arg0, matches: '^[\x00|]'}, unless: {at: arg0, matches: '^\x00/'}}
  - {call: "{Terrapin,Cocaine}.CommandLine", at: [arg0, arg1], rule: command-injection}
  - {call: "{Mixlib.ShellOut,TTY.Command.{run,run!}}", at: arg0, rule: command-injection, unless: {at: arg1}}
sanitizers:
  - {call: "Shellwords.{escape,shellescape,join,shelljoin}", from: arg0, as: text, escapes: shell}
  - {call: "*.{shellescape,shelljoin}", from: receiver, as: text, escapes: shell}
