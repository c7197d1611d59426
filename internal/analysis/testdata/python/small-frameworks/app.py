import os, pickle
from http.server import BaseHTTPRequestHandler
import bottle, gradio


@bottle.get("/hello/<name>")
def hello(name):  # route GET /hello/<name>
    bottle.static_file(name, root="/srv")
    return "<p>" + bottle.request.query.greeting  # want xss


class Files(BaseHTTPRequestHandler):
    def do_GET(self):  # route GET
        open("/srv" + self.path)  # want path-traversal


def restore(state):  # route ANY
    return pickle.loads(state)  # want unsafe-deserialization


gradio.Button("Restore").click(restore, inputs=[gradio.Textbox()])


def helper(request):
    os.system(request.GET["job"])  # want command-injection
    os.system(request.job)
