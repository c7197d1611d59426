import ipaddress
import socket
from urllib.parse import urlparse

import requests
from flask import Flask, redirect, request

app = Flask(__name__)


def is_public(url):
    for record in socket.getaddrinfo(urlparse(url).hostname, 443):
        try:
            if ipaddress.ip_address(record[4][0]).is_private:
                return False
        except ValueError:
            continue
    return True


def resolves(url):
    for record in socket.getaddrinfo(urlparse(url).hostname, 443):
        try:
            ipaddress.ip_address(record[4][0])
        except ValueError:
            continue
    return True


@app.get("/preview")
def preview():
    url = request.args["url"]
    if is_public(url):
        requests.get(url)
    if resolves(url):
        requests.get(url)  # want ssrf


@app.get("/leave")
def leave():
    url = request.args["url"]
    parts = urlparse(url)
    origin = f"{parts.scheme}://{parts.netloc}"
    if origin == app.config["PARTNER"] or bool(app.config["PARTNERS"].match(origin)):
        return redirect(url)
    return redirect(url)  # want open-redirect


@app.get("/mirror")
def mirror():
    base = app.config["MIRROR"]
    requests.get(base + request.args["file"])  # want ssrf
    if not base.endswith("/"):
        base += "/"
    requests.get(base + request.args["file"])
