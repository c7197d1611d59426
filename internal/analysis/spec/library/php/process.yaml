library: process
language: php
types:
  'Illuminate\Support\Facades\Process': ['Illuminate\Support\Facades\Process.{timeout,forever,path,env,input,quietly,tty}']
sinks:
  - {call: "{exec,shell_exec,system,passthru,popen,proc_open,expect_popen}", at: [arg0, kw:$command], rule: command-injection, unless: &list {at: arg0.0, literal: true}}
  - {call: proc_open, at: arg0, rule: command-injection, form: argv, when: *list}
  - {call: pcntl_exec, at: [arg0, arg1], rule: command-injection, form: argv}
  - {call: ssh2_exec, at: arg1, rule: command-injection}
  - {call: ['phpseclib{,3}\Net\SSH2.exec', 'Symfony\Component\Process\Process.{fromShellCommandline,setCommandLine}'], at: arg0, rule: command-injection}
  - {call: &process ['Symfony\Component\Process\Process', 'Illuminate\Support\Facades\Process.{run,start}'], at: arg0, rule: command-injection, form: argv, when: *list}
  - {call: *process, at: arg0, rule: command-injection, when: {at: arg0, matches: '\w '}}
  - {call: "{mail,mb_send_mail}", at: arg3, rule: header-injection}
  - {call: "{mail,mb_send_mail}", at: arg4, rule: argument-injection}
sanitizers:
  - {call: escapeshellarg, from: arg0, escapes: shell}
  - {call: escapeshellcmd, from: arg0, escapes: operators}
