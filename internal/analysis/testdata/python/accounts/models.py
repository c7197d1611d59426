from flask_sqlalchemy import SQLAlchemy

db = SQLAlchemy()


class Member(db.Model):
    name = db.Column(db.String)
    password = db.Column(db.String)
