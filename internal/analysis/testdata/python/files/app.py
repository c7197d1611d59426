import os, shutil, tarfile, zipfile
from pathlib import Path
from flask import request

ROOT = Path("/srv/files")


def read():
    name = request.args["name"]
    open(os.path.join("/srv/files", name))  # want path-traversal
    open(os.path.join("/srv/files", os.path.basename(name)))
    (ROOT / name).read_text()  # want path-traversal
    (ROOT / Path(name).name).read_text()
    open("/srv/files/avatar" + os.path.splitext(name)[1])
    open("/srv/files/" + os.path.splitext(name)[0])  # want path-traversal
    shutil.rmtree(f"/srv/files/{name}")  # want path-traversal


def read_under(folder):
    (folder / request.args["name"]).open()  # want path-traversal


def checked_by_prefix():
    path = os.path.realpath(os.path.join("/srv/files", request.args["name"]))
    if path.startswith("/srv/files" + os.sep):
        open(path)


def checked_before_resolving():
    path = os.path.join("/srv/files", request.args["name"])
    if path.startswith("/srv/files/"):
        open(path)  # want path-traversal


def checked_by_pathlib():
    path = (ROOT / request.args["name"]).resolve()
    if path.is_relative_to(ROOT):
        path.unlink()


def checked_by_relative_to():
    path = (ROOT / request.args["name"]).resolve()
    path.relative_to(ROOT)
    path.unlink()


def checked_by_parents():
    path = (ROOT / request.args["name"]).resolve()
    if ROOT in path.parents:
        path.unlink()


def checked_by_common_path(base):
    path = os.path.abspath(os.path.join(base, request.args["name"]))
    if os.path.commonpath([base, path]) == base:
        open(path)


def unpack(archive):
    with zipfile.ZipFile(archive) as z:
        for name in z.namelist():
            open(os.path.join("/srv/out", name), "wb")  # want zip-slip
    tarfile.open(fileobj=request.files["backup"]).extractall("/srv/out")  # want zip-slip
    tarfile.open(fileobj=request.files["backup"]).extractall("/srv/out", filter="data")
