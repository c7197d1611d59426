import functools
import ipaddress
import os
import socket
import subprocess
from urllib.parse import urlparse

import requests
from fastapi import Depends, FastAPI
from flask import Flask, g, request

app = Flask(__name__)
api = FastAPI()


@app.before_request
def choose_printer():
    g.printer = request.args["printer"]
    g.tray = "upper"


@app.route("/print")
def print_page():
    os.system("lp -d " + g.printer)  # want command-injection
    os.system("lp -o " + g.tray)


def convert(tool, name):
    os.system(tool)
    os.system("convert " + name)  # want command-injection


@app.route("/convert")
def convert_upload():
    functools.partial(convert, "true")(request.args["name"])


@app.route("/thumbnails/<name>/<path:size>")
def thumbnail(name, size):
    open("/srv/thumbnails/" + name)
    open("/srv/thumbnails/" + size)  # want path-traversal
    extension = os.path.splitext(size)[1]
    open("/srv/thumbnails/latest" + extension)
    os.system("touch latest" + extension)  # want command-injection
    open("/srv/thumbnails/" + size[size.rfind("/") + 1:])


@app.route("/preview")
def preview():
    url = request.args["url"]
    address = ipaddress.ip_address(socket.gethostbyname(urlparse(url).hostname))
    if address.is_private:
        return "refused"
    requests.get(url)


@app.route("/echo", methods=["POST"])
def echo():
    return request.get_json()


@app.route("/crawl")
def crawl():
    options = []
    for key in request.args:
        options.append("--set=" + key)
    subprocess.Popen(["crawler", "run"] + options + [request.args["site"]])  # want argument-injection


def report_file(name: str):
    return open(name)  # want path-traversal


@api.get("/report")
def report(file=Depends(report_file)):
    return {"size": len(file.read())}


def run(command):
    os.system(command)


@app.route("/restart")
def restart():
    run("systemctl restart printer")
    run("systemctl restart " + request.args["unit"])  # want command-injection
