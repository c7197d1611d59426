library: process
language: javascript
imports:
  child_process: [child_process, mz/child_process, child-process-promise, promisify-child-process]
  child_process.spawn: [cross-spawn]
  git: [simple-git, simple-git/promise]
types:
  git: [git.simpleGit, git.SimpleGit]
sinks:
  - {call: ["child_process.exec{,Sync,Async}", shelljs.exec, "execa.{execaCommand,command}{,Sync}", "{ssh2.Client,node-ssh.NodeSSH}.{exec,execCommand}", sudo-prompt.exec, "*.execSync"], at: arg0, rule: command-injection}
  - call: &spawn ["child_process.{spawn,execFile}{,Sync}", child_process.spawn.sync, "execa{,.execa,.execaSync,.sync}", node-pty.spawn]
    at: [arg0, arg1]
    rule: command-injection
    when: &shell {at: [arg1.shell, arg2.shell], is: [true, sh, bash, /bin/sh, /bin/bash, cmd.exe, powershell.exe]}
  - {call: *spawn, at: [arg0, arg1], form: argv, rule: command-injection, unless: *shell}
  - {call: "Bun.spawn{,Sync}", at: [arg0, arg0.cmd], form: argv, rule: command-injection}
  - {call: child_process.fork, at: arg0, rule: code-injection}
  - {call: "git.{clone,fetch,pull,push,listRemote,raw}", at: args, rule: argument-injection}
sanitizers:
  - {call: [shell-quote.quote, shell-escape, "shescape.{quote,quoteAll,Shescape.quote}", shlex.quote], from: arg0, as: text, escapes: shell}
