from http.server import BaseHTTPRequestHandler


class Page(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_header("Content-Type", "text/html")
        self.wfile.write(("Hello " + self.headers["X-Name"]).encode())  # want xss/low


class Wrapped(BaseHTTPRequestHandler):
    def write(self, text):
        self.wfile.write(("<p>" + text).encode())  # want xss

    def do_GET(self):
        self.write(self.path)


class Plain(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_header("Content-Type", "text/plain")
        self.wfile.write(("Hello " + self.headers["X-Name"]).encode())
