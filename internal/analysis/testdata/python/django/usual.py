import os

import azure.functions as func
import functions_framework
from ariadne import QueryType
from django.contrib.auth.models import User
from django.db import connections
from django.http import HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.views.generic import FormView, ListView, RedirectView


class Go(RedirectView):
    def get_redirect_url(self, *args, **kwargs):
        return self.request.GET["to"]  # want open-redirect


class Login(FormView):
    def get_success_url(self):
        return self.request.GET.get("next", "/")  # want open-redirect

    def form_valid(self, form):
        os.system("mail " + form.cleaned_data["address"])  # want command-injection


class People(ListView):
    def get_queryset(self):
        return User.objects.raw("select * from u order by " + self.request.GET["sort"])  # want sql-injection


class Theme(MiddlewareMixin):
    def process_request(self, incoming):
        open("themes/" + incoming.COOKIES["theme"])  # want path-traversal


def report(request):
    with connections["reports"].cursor() as cursor:
        cursor.execute("call report(%s)" % request.GET["id"])  # want sql-injection
    response = HttpResponse()
    response.write("<p>" + request.GET["name"])  # want xss
    sheet = HttpResponse(content_type="text/csv")
    sheet.write(request.GET["name"])
    return response


functions = func.FunctionApp()
query = QueryType()


@functions.route(route="log")
def log(req: func.HttpRequest):
    open(req.params.get("name"))  # want path-traversal
    return func.HttpResponse(f"<p>{req.get_json()['name']}", mimetype="text/html")  # want xss


@functions_framework.http
def hello(request):
    os.system("echo " + request.args["name"])  # want command-injection


@query.field("log")
def resolve_log(_, info, name):
    return open(name).read()  # want path-traversal
