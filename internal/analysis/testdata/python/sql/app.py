import sqlite3
from psycopg2 import sql
from flask import request


def find(store, connection):
    name = request.args["name"]
    cursor = sqlite3.connect("shop.db").cursor()
    cursor.execute("select * from users where name = '%s'" % name)  # want sql-injection
    cursor.execute("select * from users where name = ?", (name,))
    with connection.cursor() as c:
        c.execute("select * from users order by {column}".format(column=name))  # want sql-injection
        c.execute(sql.SQL("select * from {}").format(sql.Identifier(name)))
    store.query(f"SELECT id FROM users WHERE name = '{name}'")  # want sql-injection
    store.execute("greet " + name)
