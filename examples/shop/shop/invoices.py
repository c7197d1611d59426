import os
import re
import subprocess

FOLDER = "/var/lib/shop/invoices"
PAPER = re.compile(r"[A-Za-z0-9]+")


def send_to_printer(order, printer):
    subprocess.run(f"lp -d {printer} {FOLDER}/{order}.pdf", shell=True, check=True)


def to_pdf(order, paper):
    if not PAPER.fullmatch(paper):
        raise ValueError("unknown paper size")
    pdf = f"{FOLDER}/{order}.pdf"
    subprocess.run(["wkhtmltopdf", "--page-size", paper, f"{FOLDER}/{order}.html", pdf], check=True)
    return pdf


def read_attachment(name):
    with open(os.path.join(FOLDER, "attachments", name), "rb") as file:
        return file.read()


def inside(folder, name):
    path = os.path.realpath(os.path.join(folder, name))
    if not path.startswith(folder + os.sep):
        raise FileNotFoundError(name)
    return path


def read_logo(name):
    with open(inside(FOLDER + "/logos", name), "rb") as file:
        return file.read()
