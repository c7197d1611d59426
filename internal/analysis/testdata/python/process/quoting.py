import os
import shlex

from flask import Flask, request

app = Flask(__name__)


@app.route("/logs")
def logs():  # route ANY /logs
    word = shlex.quote(request.args["word"])
    os.system(f"grep {word} 'app log'")
    os.system(f"grep 'a b' {word}")
    os.system(f'grep "{word}" app.log')  # want command-injection
    os.system("sh -c " + word)  # want command-injection
    os.system(f"ssh -p 22 build ls {word}")  # want command-injection
    os.system(f"ssh -i {word} build uptime")
    os.system("ssh build " + shlex.quote(f"ls {word}"))
    os.system("sh -c " + shlex.quote("ls " + request.args["word"]))  # want command-injection
