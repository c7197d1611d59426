import xml.sax
from xml.dom import pulldom

from flask import Flask, request

app = Flask(__name__)


@app.post("/feeds")
def feeds():
    xml.sax.parseString(request.data, xml.sax.ContentHandler())  # want xxe/low
    pulldom.parseString(request.form["feed"])  # want xxe/low
    pulldom.parseString("<feed/>")
