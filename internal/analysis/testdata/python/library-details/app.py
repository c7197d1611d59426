import html
import ipaddress
import os
from xml.sax import saxutils

import sqlalchemy
from django.http import HttpResponse, HttpResponseGone
from django.template import Engine
from django.views import View
from fastapi import FastAPI
from fastapi import Response as ApiResponse
from fastapi.responses import FileResponse, RedirectResponse
from flask import Flask, Response, request

from .models import Note

app = Flask(__name__)
api = FastAPI()
connection = sqlalchemy.create_engine("sqlite://").connect()


class Notes(View):
    def get(self, request):
        Note.objects.extra(None, [request.GET["a"]])  # want sql-injection
        Note.objects.extra(order_by=[request.GET["b"]])  # want sql-injection
        Engine().from_string(template_code=request.GET["c"])  # want template-injection
        HttpResponse(request.GET["d"], headers={"Content-Type": "text/plain"})
        return HttpResponseGone(request.GET["e"])  # want xss


@app.get("/page")
def page():
    Response(f'<p>{saxutils.escape(request.args["a"])}</p>')
    Response(f'<p title="{saxutils.escape(request.args["b"])}">')  # want xss
    Response(f'<p title="{html.escape(request.args["c"], quote=False)}">')  # want xss
    Response(f'<p title="{html.escape(request.args["d"])}">')
    Response(request.args["e"], 200, None, None, "text/plain")
    app.open_resource(request.args["f"])  # want path-traversal
    connection.exec_driver_sql(statement=f"select '{request.access_route[0]}'")  # want sql-injection
    os.system("echo " + request.mimetype)  # want command-injection


@app.get("/ping")
def ping():
    os.system(f"ping {ipaddress.IPv4Address(request.args['a'])}")
    os.system(f"ping {ipaddress.ip_address(request.args['b'])}")  # want command-injection


@api.get("/leave", response_class=RedirectResponse)
def leave(to: str):
    return to  # want open-redirect


@api.get("/file", response_class=FileResponse)
def file(name: str):
    return name  # want path-traversal


@api.get("/echo")
def echo(text: str):
    return ApiResponse(text, 200, None, "text/html")  # want xss
