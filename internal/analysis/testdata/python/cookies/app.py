import secrets

from flask import Flask, make_response

app = Flask(__name__)
FLAGS = {"httponly": True, "secure": True}


@app.post("/login")
def login():
    reply, key = make_response("ok"), secrets.token_hex()
    reply.set_cookie("session_id", key)  # want insecure-cookie
    reply.set_cookie(key="auth", value=key, secure=True)  # want insecure-cookie
    reply.set_cookie("session_id", key, httponly=True, secure=True)
    reply.set_cookie("session_id", key, **FLAGS)
    reply.set_cookie("session_id", "", expires=0)
    reply.set_cookie("csrf_token", key)
    reply.set_cookie("author", "anonymous")
    return reply
