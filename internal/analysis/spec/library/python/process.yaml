library: process
language: python
types:
  paramiko.SSHClient: [paramiko.client.SSHClient]
  git.Repo: ["git.Repo.{clone_from,init}"]
sinks:
  - call: "{os.{system,popen,popen2,popen3,popen4},{subprocess,commands}.{getoutput,getstatusoutput},asyncio.{,subprocess.}create_subprocess_shell,popen2.*,pexpect.{run,spawn}}"
    at: [arg0, "kw:cmd", "kw:command"]
    rule: command-injection
  - {call: &run "subprocess.{run,call,check_call,check_output,Popen}", at: &args [arg0, "kw:args"], rule: command-injection, when: &shell {at: "kw:shell", is: [true, 1]}}
  - {call: *run, at: *args, rule: command-injection, form: argv, unless: *shell}
  - {call: *run, at: "kw:executable", rule: command-injection}
  - {call: "{asyncio.{,subprocess.}create_subprocess_exec,anyio.{run,open}_process,pty.spawn}", at: "arg0..", rule: command-injection, form: argv}
  - {call: "os.{exec*,posix_spawn*}", at: [arg0, arg1], rule: command-injection, form: argv}
  - {call: "os.spawn*", at: [arg1, arg2], rule: command-injection, form: argv}
  - {call: "{paramiko.SSHClient,paramiko.Channel,*}.exec_command", at: [arg0, "kw:command"], rule: command-injection}
  - {call: "{fabric.{Connection,api}.{run,sudo,local},invoke.{run,sudo},asyncssh.connect.run}", at: [arg0, "kw:command"], rule: command-injection}
  - {call: "git.Repo.git.*", at: "arg0..", rule: argument-injection, confidence: medium}
  - {call: "sh.{bash,sh}", at: arg1, rule: command-injection, when: {at: arg0, is: -c}}
  - {call: "docker.{from_env,DockerClient}.containers.{get,run}.exec_run", at: [arg0, "kw:cmd"], rule: command-injection}
  - {call: "netmiko.ConnectHandler.send_{command,command_timing,config_set}", at: arg0, rule: command-injection}
