import os

from flask import request, session


def remember():
    session["folder"] = request.args["folder"]  # want trust-boundary
    session["theme"] = "dark"


def recall():
    os.system("ls " + session["folder"])  # want command-injection/medium
    os.system("ls " + session.get("theme"))
