library: java.lang.Process
language: java

types:
  java.lang.Runtime: java.lang.Runtime.getRuntime
  java.lang.ProcessBuilder: "java.lang.ProcessBuilder.{command,directory,inheritIO,redirect*}"
  org.apache.commons.exec.CommandLine: "org.apache.commons.exec.CommandLine.{parse,addArgument,addArguments}"

sinks:
  # One string is split at spaces, so input in it adds arguments of its own.
  - {call: java.lang.Runtime.exec, at: arg0, rule: command-injection, when: &line {at: arg0, matches: '[^\x00]'}}
  - {call: java.lang.Runtime.exec, at: arg0, rule: command-injection, form: argv, unless: *line}
  - {call: java.lang.Runtime.exec, at: arg1, rule: command-injection, confidence: medium}
  - {call: [java.lang.ProcessBuilder, java.lang.ProcessBuilder.command], at: arg0.., rule: command-injection, form: argv}
  - {call: ["org.zeroturnaround.exec.ProcessExecutor{,.command}", "cn.hutool.core.util.RuntimeUtil.exec*"], at: arg0.., rule: command-injection, form: argv}
  - {call: "org.apache.commons.exec.CommandLine.addArgument{,s}", at: arg0, rule: argument-injection, confidence: medium}
  - rule: command-injection
    at: arg0
    call:
      - "org.apache.commons.exec.CommandLine{,.parse}"
      - org.zeroturnaround.exec.ProcessExecutor.commandSplit
      - com.jcraft.jsch.ChannelExec.setCommand
      - "{ch.ethz.ssh2,com.trilead.ssh2}.Session.execCommand"
      - net.schmizz.sshj.connection.channel.direct.Session.exec
      - "org.apache.sshd.client.session.ClientSession.{executeRemoteCommand,createExecChannel}"
  - {call: ["java.lang.{System,Runtime}.load{,Library}"], at: arg0, rule: code-injection}
