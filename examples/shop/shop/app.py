from flask import Flask, abort, jsonify, redirect, request, send_file, session

from shop import invoices, shipping
from shop.auth import is_local, login_required
from shop.catalog import Catalog
from shop.db import Database

app = Flask(__name__)
app.config.from_prefixed_env()
catalog = Catalog(Database("shop.db"))


@app.get("/products")
def search():
    words = request.args.get("q", "")
    return jsonify(catalog.search(words))


@app.get("/categories/<name>")
def category(name):
    return jsonify(catalog.in_category(name, request.args.get("sort")))


@app.post("/invoices/<int:order>/print")
@login_required
def print_invoice(order):
    invoices.send_to_printer(order, request.form["printer"])
    return "", 204


@app.post("/invoices/<int:order>/pdf")
@login_required
def export_invoice(order):
    return send_file(invoices.to_pdf(order, request.form["paper"]))


@app.get("/invoices/attachment")
@login_required
def attachment():
    return jsonify(size=len(invoices.read_attachment(request.args["name"])))


@app.get("/invoices/logo")
def logo():
    return jsonify(size=len(invoices.read_logo(request.args["name"])))


@app.post("/shipping/test-callback")
@login_required
def test_callback():
    return jsonify(reachable=shipping.ping(request.json["url"]))


@app.get("/shipping/track")
def track():
    return jsonify(shipping.track(request.args["parcel"]))


@app.get("/logout")
def logout():
    session.clear()
    return redirect(request.args.get("next", "/"))


@app.get("/currency/<code>")
def choose_currency(code):
    if code not in ("EUR", "JPY", "USD"):
        abort(404)
    session["currency"] = code
    target = request.args.get("next", "/")
    return redirect(target if is_local(target) else "/")
