import os
import sqlite3
from urllib.request import urlopen

import yaml
from flask import Flask, render_template_string, request

app = Flask(__name__)
TOOLS = {"uptime": 1, "date": 2}


def attempt(opener, target):
    return opener(target).status


def probe(target):
    return attempt(urlopen, target)  # want ssrf


@app.get("/probe")
def probe_twice():
    probe(request.args["first"])
    probe(request.args["second"])


@app.get("/tool")
def tool():
    name = request.args["name"]
    if TOOLS.get(name):
        os.system(name)
    else:
        os.system(name)  # want command-injection


@app.post("/import")
def import_settings():
    path = os.path.join("/tmp", "upload.yaml")
    yaml.unsafe_load(open(path).read())
    request.files["settings"].save(path)
    yaml.unsafe_load(open(path).read())  # want unsafe-deserialization


@app.get("/find")
def find():
    try:
        sqlite3.connect("a").execute("SELECT 1 FROM a WHERE b = '%s'" % request.args["b"])  # want sql-injection
    except sqlite3.Error as error:
        render_template_string("<p>%s</p>" % error)  # want template-injection
