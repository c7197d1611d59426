import gzip
import lzma
import tarfile
import zipfile

from flask import Flask, request

app = Flask(__name__)


@app.post("/backups")
def backups():
    name, upload = request.form["name"], request.files["backup"]
    tarfile.open(name)  # want path-traversal/high
    gzip.GzipFile(name)  # want path-traversal/high
    lzma.open("/srv/backups/" + name)  # want path-traversal/high
    zipfile.ZipFile(name, "w")  # want path-traversal/high
    gzip.open(name)  # want path-traversal/medium
    tarfile.open(fileobj=upload)
    gzip.GzipFile(name, fileobj=upload)
    zipfile.ZipFile(upload)
