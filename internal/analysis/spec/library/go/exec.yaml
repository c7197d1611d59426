library: exec
language: go
imports:
  exec: [os/exec, golang.org/x/sys/execabs]
  ssh: [golang.org/x/crypto/ssh]
  shellescape: [github.com/alessio/shellescape, al.essio.dev/pkg/shellescape, github.com/kballard/go-shellquote]
  shlex: [github.com/google/shlex, github.com/mattn/go-shellwords]
types:
  ssh.Client: ["ssh.{Dial,NewClient}"]
  ssh.Session: [ssh.Client.NewSession]
sinks:
  - {call: exec.Command, at: arg0.., rule: command-injection, form: argv}
  - {call: exec.CommandContext, at: arg1.., rule: command-injection, form: argv}
  - {call: [os.StartProcess, "syscall.{Exec,ForkExec,StartProcess}"], at: arg1, rule: command-injection, form: argv}
  - {call: [os.StartProcess, "syscall.{Exec,ForkExec,StartProcess}", "ssh.Session.{Run,Start,Output,CombinedOutput}"], at: arg0, rule: command-injection}
  - {set: exec.Cmd.Path, rule: command-injection}
  - {call: ssh.InsecureIgnoreHostKey, rule: tls-verification-off}
flows:
  - {call: [exec.LookPath, "shlex.{Split,Parse}", shellescape.Split], from: arg0}
sanitizers:
  - {call: "shellescape.{Quote,QuoteCommand,Join}", escapes: shell}
