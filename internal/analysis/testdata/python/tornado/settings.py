import tornado.web


class Shop(tornado.web.Application):
    def __init__(self):
        settings = {"debug": True}
        tornado.web.Application.__init__(self, [], **settings)  # want debug-mode


class Office(tornado.web.Application):
    def __init__(self):
        super().__init__([], debug=True)  # want debug-mode


class Till(tornado.web.Application):
    def __init__(self):
        super().__init__([], debug=False)
