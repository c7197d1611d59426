import ast
import os
import sqlite3
import subprocess
import uuid
from pathlib import Path

import advocate
import requests
import validators
from django.core.validators import validate_ipv4_address, validate_slug
from flask import Flask, Response, abort, request
from jinja2.sandbox import SandboxedEnvironment
from pathvalidate import validate_filename

app = Flask(__name__)
db = sqlite3.connect("db")


@app.post("/a")
def checked():
    validate_ipv4_address(request.form["a"])
    os.system("ping " + request.form["a"])
    validate_slug(request.form["b"])
    open("a/" + request.form["b"])
    if not validators.ipv4(request.form["c"]):
        abort(400)
    os.system("ping " + request.form["c"])
    validate_filename(request.form["d"])
    open("a/" + request.form["d"])
    advocate.get(request.form["e"])
    SandboxedEnvironment().from_string(request.form["f"])
    os.system("show " + str(uuid.UUID(request.form["g"])))
    os.system("show " + subprocess.list2cmdline([request.form["h"]]))  # want command-injection
    ids = request.form.getlist("id")
    db.execute("select * from t where id in (%s)" % ",".join("?" * len(ids)), ids)
    db.execute("select * from t where id in (%s)" % ",".join(map(str, map(int, ids))))
    db.execute("update t set " + ", ".join(f"{key} = ?" for key in request.form), [])  # want sql-injection
    open("a/" + "".join(c for c in request.form["i"] if c.isalnum()))
    open("a/" + request.form["j"].split("/")[-1])
    open("a/" + Path(request.form["k"]).name)
    return "ok"


@app.post("/b")
def unchecked():
    subprocess.run(["bash", "-c", "ls " + request.form["folder"]])  # want command-injection
    requests.Session().send(requests.Request("GET", request.form["url"]).prepare())  # want ssrf
    eval(compile(ast.parse(request.form["sum"], mode="eval"), "", "eval"))  # want code-injection
    Path("a", request.form["name"]).with_suffix(".txt").read_text()  # want path-traversal
    return Response(headers={"Location": request.form["next"]}, status=302)  # want open-redirect


@app.post("/c")
def moved():
    return "", 302, {"Location": request.form["next"]}  # want open-redirect
