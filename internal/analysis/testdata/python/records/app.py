import os
import re
import sqlite3
import traceback

from flask import Flask, abort, jsonify, request, session
from flask_login import current_user, login_required

from models import Printer, User, db

app = Flask(__name__)


@app.post("/printers")
@login_required
def add_printer():  # want csrf-protection-off
    db.session.add(Printer(queue=request.form["queue"], room="hall"))


@app.post("/printers/<int:number>/test")
@login_required
def test_printer(number):
    printer = Printer.query.filter_by(id=number, owner=current_user).first()
    os.system("lp -d " + printer.queue)  # want command-injection
    os.system("notify " + printer.room)
    os.system("notify " + User.query.first().queue)


@app.get("/printers/<int:number>")
@login_required
def show_printer(number):
    return jsonify(Printer.query.get_or_404(number).room)  # want broken-access-control


@app.post("/labels")
def add_label():
    if "user" not in session:
        abort(401)
    cursor = sqlite3.connect("app.db").cursor()
    cursor.execute("INSERT INTO labels (kind, formula) VALUES (?, ?)", ("price", request.form["formula"]))


@app.post("/labels/print")
def print_labels():  # want broken-access-control
    cursor = sqlite3.connect("app.db").cursor()
    cursor.execute("SELECT kind, formula FROM labels")
    for row in cursor.fetchall():
        eval(row["kind"])
        eval(row["formula"])  # want code-injection


@app.post("/register")
def register():
    if not re.match(r"^([a-z]+\.?)+@shop\.example$", request.form["email"]):  # want resource-exhaustion
        abort(400)
    if not re.match(r"^([a-z]+\.)+[a-z]+$", request.form["domain"]):
        abort(400)
    try:
        db.session.add(User(name=request.form["name"], password=request.form["password"]))  # want unprotected-credentials
        User.create(**request.json)  # want mass-assignment
    except Exception:
        return jsonify(error=traceback.format_exc())  # want data-exposure
