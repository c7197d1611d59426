import http.client
import os
import smtplib
import socket
from http.cookies import SimpleCookie

from flask import Flask, request

app = Flask(__name__)


@app.post("/relay")
def relay():
    link = http.client.HTTPSConnection("billing.internal")
    link.request("GET", request.args["page"])  # want ssrf/medium
    link.request("GET", "/search?q=" + request.args["q"])
    link.request("POST", "/notes", request.data)
    link.set_tunnel(request.args["host"])  # want ssrf
    smtplib.SMTP(request.form["server"], 25)  # want ssrf/low
    smtplib.SMTP("mail.internal", request.form["port"])
    socket.create_connection((request.form["server"], 80))  # want ssrf/medium
    socket.create_connection(("mail.internal", request.form["port"]))
    jar = SimpleCookie(request.headers["Cookie"])
    os.system("theme " + jar["theme"].value)  # want command-injection/high
