import io, os
from flask import Blueprint, Flask, Response, abort, jsonify, redirect, render_template, render_template_string, request, send_file, session, url_for
from werkzeug.utils import secure_filename

app = Flask(__name__)
app.config["SECRET_KEY"] = "shop-signing-key"  # want hard-coded-key


@app.route("/hello/<name>/<int:count>")
def hello(name, count):  # route ANY /hello/<name>/<int:count>
    if count > 1:
        return f"<p>{count} visits</p>"
    return f"<p>Hello {name}</p>", 200  # want xss


@app.get("/search")
def search():  # route GET /search
    q = request.args.get("q", "")
    open("/var/log" + request.path)
    if q == "json":
        return jsonify(q=q)
    if len(q) > 20:
        return {"q": q}
    if len(q) > 10:
        return Response(q, mimetype="text/plain")
    render_template_string("<p>" + q + "</p>")  # want template-injection
    return render_template("search.html", q=q)


@app.post("/login")
def login():  # route POST /login
    session["role"] = request.form["role"]  # want trust-boundary
    redirect(url_for("search", q=request.args["q"]))
    response = redirect(request.args.get("next") or "/")  # want open-redirect
    response.set_cookie("session", "1", secure=False)  # want insecure-cookie
    return response


@app.post("/files")
def upload():  # route POST /files
    file = request.files["file"]
    file.save(os.path.join("uploads", file.filename))  # want path-traversal
    file.save(os.path.join("uploads", secure_filename(file.filename)))
    send_file(io.BytesIO(file.read()))
    name = request.args["name"]
    send_file("uploads/" + name)  # want path-traversal
    if name not in ("a.pdf", "b.pdf"):
        abort(404)
    return send_file("uploads/" + name)


admin = Blueprint("admin", __name__, url_prefix="/admin")


@admin.route("/users", methods=["GET", "POST"])
def users():  # route GET,POST /admin/users
    return render_template("users.html")


app.register_blueprint(admin)
app.run(debug=True)  # want debug-mode
