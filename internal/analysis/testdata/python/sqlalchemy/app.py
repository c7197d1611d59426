from flask import request
from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import select, text

db = SQLAlchemy()


class User(db.Model):
    name = db.Column(db.String)


def find():
    name = request.args["name"]
    db.session.execute(text(f"select * from users where name = '{name}'"))  # want sql-injection
    db.engine.execute("select * from users where name = '" + name + "'")  # want sql-injection
    db.session.execute(text("select * from users where name = :name"), {"name": name})
    db.session.execute(select(User).where(User.name.like(f"%{name}%")).limit(5))
    db.session.execute(select(User).filter_by(name=name))
    db.session.query(User).filter(User.name == name).order_by(text(name))  # want sql-injection
