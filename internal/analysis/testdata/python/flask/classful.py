import os

import connexion
from flask_classful import FlaskView, route


class ReportsView(FlaskView):
    def get(self, name):
        os.system("report " + name)  # want command-injection/high

    @route("/pages/<int:number>/<title>")
    def page(self, number, title):
        os.system(f"page {number}")
        return "<h1>" + title + "</h1>"  # want xss

    def before_request(self, name):
        os.system("audit " + name)  # want command-injection/medium

    def _print(self, name):
        os.system("lp " + name)


connexion.App(__name__).run(debug=True)  # want debug-mode/high
