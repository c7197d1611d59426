import html

import bleach
from flask import Flask, render_template, request

from store import load_post

app = Flask(__name__)


@app.route("/search")
def search():
    term = request.args["q"]
    return render_template(
        "search.html",
        term=term,
        words=request.cookies["language"],
        tags=request.args.getlist("tag"),
        user={"name": term, "role": "guest"},
        cleaned=bleach.clean(term),
        escaped=html.escape(term),
        page=int(request.args["page"]),
        post=load_post(),
    )
