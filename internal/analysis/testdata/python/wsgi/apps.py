import os

import bottle


def application(environ, start_response):
    os.system(environ.get("QUERY_STRING"))  # want command-injection
    os.system(environ["SERVER_SOFTWARE"])


def greet(req, resp):
    resp.text = "<b>" + req.get_param("name")  # want xss
    resp.text = req.get_param("name")


def hello(name):  # route GET /hello/<name>
    return "<b>" + name  # want xss


bottle.Bottle().route("/hello/<name>", "GET", callback=hello)
