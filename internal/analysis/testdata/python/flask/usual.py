import os

from flask import Flask, make_response, request
from marshmallow import Schema, fields
from PIL import Image
from webargs.flaskparser import use_args

app = Flask(__name__)


class Job(Schema):
    name = fields.Str()


@app.post("/jobs")
def jobs():
    job = Job().load(request.json)
    os.system(f"run {job['name']}")  # want command-injection
    Image.open(request.files["picture"]).save("thumbs/" + request.form["name"])  # want path-traversal
    Image.new("RGB", (1, 1)).save("thumbs/" + request.form["name"], "PNG")  # want path-traversal
    return "ok"


@app.get("/args")
@use_args({"host": fields.Str()}, location="query")
def with_args(args):
    os.system("ping " + args["host"])  # want command-injection
    return "ok"


@app.get("/plain")
def plain():
    response = make_response(request.args["text"])
    response.headers["Content-Type"] = "text/plain"
    return response


@app.get("/page")
def page():
    response = make_response(request.args["text"])  # want xss
    response.headers["Content-Type"] = "text/html"
    return response


@app.get("/sheet")
def sheet():
    response = make_response(request.args["text"])
    response.headers["Content-Disposition"] = "attachment; filename=a.csv"
    return response


@app.after_request
def allow(response):
    response.headers["Access-Control-Allow-Origin"] = request.headers["Origin"]
    response.headers["Access-Control-Allow-Credentials"] = "true"  # want cors-credentials
    return response
