import os
import re
import timeit
import types

import netaddr
import rq
from flask import Flask, request

app = Flask(__name__)
WORDS = re.compile(r"^(\w+\s?)+$")


def convert(name):
    os.system("convert " + name)  # want command-injection/high


@app.post("/notes")
def notes():
    text = request.form["text"]
    WORDS.findall(text)  # want resource-exhaustion
    WORDS.sub("", text)  # want resource-exhaustion
    for tag in re.findall(r"[a-z]+", text):
        os.system("tag " + tag)
    for found in re.finditer(r"\[(.+?)\]", text):
        os.system("tag " + found.group(1))  # want command-injection
    os.system("ping " + str(netaddr.IPAddress(text)))
    timeit.timeit(text)  # want code-injection
    types.FunctionType(compile(text, "note", "exec"), {})()  # want code-injection
    rq.Queue().enqueue(convert, text)
