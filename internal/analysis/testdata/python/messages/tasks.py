import os

from celery import Celery, shared_task
from flask import Flask, request

app = Flask(__name__)
queue = Celery()


@shared_task
def convert(name):
    os.system("convert " + name)  # want command-injection


@queue.task(bind=True)
def pack(self, folder, level):
    os.system("zip -" + level)
    os.system("zip -r out.zip " + folder)  # want command-injection


@queue.task
def fetch(host):
    os.system("curl " + host)  # want command-injection


@app.post("/jobs")
def jobs():
    convert.delay(request.form["name"])
    pack.delay(request.form["folder"], "9")
    fetch.apply_async(args=[request.form["host"]])
    return "queued"
