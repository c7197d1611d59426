import os

from flask_sqlalchemy import SQLAlchemy

db = SQLAlchemy()


class Printer(db.Model):
    queue = db.Column(db.String(80))
    room = db.Column(db.String(80))


class User(db.Model):
    name = db.Column(db.String(80))


def purge(queue):
    os.system("cancel -a " + queue)  # want command-injection/medium


def run(command):
    os.system(command)  # want command-injection/low


def _restart(unit):
    os.system("systemctl restart " + unit)
