library: exec
language: go
imports:
  exec: [os/exec, golang.org/x/sys/execabs]
  ssh: [golang.org/x/crypto/ssh]
  shellescape: [github.com/alessio/shellescape, al.essio.dev/pkg/shellescape, github.com/kballard/go-shellquote]
  shlex: [github.com/google/shlex, github.com/mattn/go-shellwords]
  script: [github.com/bitfield/script]
  gproc: [github.com/gogf/gf/os/gproc]
  gocmd: [github.com/go-cmd/cmd]
types:
  ssh.Client: ["ssh.{Dial,NewClient}"]
  ssh.Session: [ssh.Client.NewSession]
  exec.Cmd: ["exec.Command{,Context}"]
sinks:
  - {call: exec.Command, at: arg0.., rule: command-injection, form: argv}
  - {call: exec.CommandContext, at: arg1.., rule: command-injection, form: argv}
  - {call: [os.StartProcess, "syscall.{Exec,ForkExec,StartProcess}"], at: arg1, rule: command-injection, form: argv}
  - {call: [os.StartProcess, "syscall.{Exec,ForkExec,StartProcess}", "ssh.Session.{Run,Start,Output,CombinedOutput}"], at: arg0, rule: command-injection}
  - {set: exec.Cmd.Path, rule: command-injection}
  - {call: ssh.InsecureIgnoreHostKey, rule: tls-verification-off}
  - {set: exec.Cmd.Args, rule: command-injection, when: &shell {at: receiver, tagged: shell}}
  # A shell that is given no script reads one.
  - {set: exec.Cmd.Stdin, rule: command-injection, when: *shell}
  - {call: ["script.{,Pipe.}Exec", "gproc.Shell{Exec,Run}"], at: last, rule: command-injection}
  - {call: gocmd.NewCmd, at: arg0.., rule: command-injection, form: argv}
flows:
  - {call: [exec.LookPath, "shlex.{Split,Parse}", shellescape.Split], from: arg0}
sanitizers:
  - {call: "shellescape.{Quote,QuoteCommand,Join}", escapes: shell}
tags:
  - {call: exec.Command, on: return, tag: shell, when: {at: arg0, matches: &shells '(^|/)(ba|z|da)?sh$'}, unless: {at: arg1}}
  - {call: exec.CommandContext, on: return, tag: shell, when: {at: arg1, matches: *shells}, unless: {at: arg2}}
