import os

from flask import Flask, request

app = Flask(__name__)


@app.route("/greet")
def greet():
    name = request.args["name"]
    os.system("say hello " + name)
    return "done"
