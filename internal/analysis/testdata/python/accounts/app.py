import hashlib
import re
import ssl

from flask import Flask, request, session

from models import Member, db

app = Flask(__name__)
LINK_SECRET = app.config["LINK"]


@app.post("/signin")
def sign_in():  # want unlimited-sign-in
    member = Member.query.filter_by(name=request.form["name"]).first()
    if member.password == request.form["password"]:  # want unprotected-credentials
        session["member"] = member.id
    if request.form["password"] == request.form["again"]:
        return "same"


@app.post("/signup")
def sign_up():
    db.session.add(Member(name=request.form["name"], password=request.form["password"]))  # want unprotected-credentials
    return redirect("/login")


@app.post("/address")
def move():  # want csrf-protection-off
    if "member" in session and re.search(r"^([-\w]*\w)*@$", request.form["mail"]):  # want resource-exhaustion
        re.fullmatch(r"(\d+)+", request.form["code"])  # want resource-exhaustion
    re.match(r"(\d+)+", request.form["code"])
    re.search(r"^(\w+\.)*com$", request.form["site"])


def enrol(name, password):
    return name, password


def enrol_guest(name, password="welcome"):  # want hard-coded-key
    enrol(name, password)


enrol("root", "letmein")  # want hard-coded-key
enrol("nobody", "")


def sign_link(link):
    return hashlib.sha256((LINK_SECRET + link).encode()).hexdigest()  # want weak-hash


def digest_link(link):
    return hashlib.sha256(link.encode()).hexdigest()


context = ssl.create_default_context()
context.check_hostname = False  # want tls-verification-off
