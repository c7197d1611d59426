from .db import db


class Note(db.Model):
    remark = db.Column(db.String)
    colour = db.Column(db.String)
