import os, shlex, subprocess
import paramiko
from flask import request


def ping():
    host = request.args["host"]
    os.popen("ping " + host)  # want command-injection
    subprocess.run(f"ping {host}", shell=True)  # want command-injection
    subprocess.run(["sh", "-c", "ping " + host])  # want command-injection
    subprocess.run(["git", "clone", host])  # want argument-injection
    subprocess.run(["git", "clone", "--", host])
    subprocess.run(shlex.split(host))  # want command-injection
    subprocess.run(["uptime"], input=host)
    paramiko.SSHClient().exec_command("ping " + host)  # want command-injection
