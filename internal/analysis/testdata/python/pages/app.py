from flask import Flask, render_template, request

from archive import everything
from store import Note, db

app = Flask(__name__)


@app.put("/notes")
def add():
    db.session.add(Note(remark=request.form["remark"], colour="red"))


@app.get("/notes")
def show():
    return render_template("notes.html", notes=everything())
