import tornado.web
from tornado.escape import xhtml_escape


class Base(tornado.web.RequestHandler):
    def leave(self):
        self.redirect(self.get_argument("next"))  # want open-redirect


class Hello(Base):
    def get(self, name):  # route GET
        self.write("<p>" + name)  # want xss
        self.write("<p>" + xhtml_escape(name))
        self.write({"name": name})
        self.leave()

    def post(self):  # route POST
        self.set_header("Content-Type", "text/plain")
        self.write(self.request.body)
