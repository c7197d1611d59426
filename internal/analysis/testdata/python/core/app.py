import ast, base64, importlib, json, os, re, shlex, uuid
from flask import request


def calculate():
    eval(request.args["formula"])  # want code-injection
    exec(base64.b64decode(request.form["script"]).decode())  # want code-injection
    ast.literal_eval(request.args["formula"])
    importlib.import_module(request.args["plugin"])  # want code-injection
    importlib.import_module("plugins." + request.args["plugin"])


def search(lines):
    re.compile(request.args["pattern"])  # want regex-injection
    re.compile(re.escape(request.args["pattern"]))
    re.search(r"\d+", request.args["text"])


def convert():
    job = json.loads(request.data)
    os.system("convert " + job["name"].strip().lower())  # want command-injection
    os.system("convert " + shlex.quote(job["name"]))
    os.system("sleep %d" % int(job["delay"]))
    os.system("rm /tmp/jobs/{}".format(uuid.UUID(job["id"])))
    if job["size"].isdigit():
        os.system("resize " + job["size"])
