import os

from flask import request


class Console:
    def handle_ping(self, host):
        os.system("ping " + host)  # want command-injection

    def _restart(self, unit):
        os.system("systemctl restart " + unit)

    def dispatch(self):
        handler = getattr(self, "handle_" + request.args["action"], None)
        if handler:
            handler(request.args["value"])
