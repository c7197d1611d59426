import jinja2
from jinja2.sandbox import SandboxedEnvironment
from markupsafe import Markup, escape
from flask import Response, request


def preview():
    text = request.form["text"]
    jinja2.Template(text)  # want template-injection
    jinja2.Environment().from_string("Hello " + text)  # want template-injection
    SandboxedEnvironment().from_string(text)
    Markup(f"<b>{text}</b>")  # want xss
    Markup(f"<b>{escape(text)}</b>")
    Markup("<b>{}</b>").format(text)
    Response(jinja2.Environment().get_template("a.html").render(text=text))  # want xss
    Response(jinja2.Environment(autoescape=True).get_template("a.html").render(text=text))
