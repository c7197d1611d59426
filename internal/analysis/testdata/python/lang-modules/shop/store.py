import json, sqlite3
from contextlib import contextmanager


@contextmanager
def database():
    yield sqlite3.connect("shop.db")


class Store:
    def find(self, item):
        with database() as db:
            db.execute("select 1 from items where " + json.loads(item)["filter"])  # want sql-injection
