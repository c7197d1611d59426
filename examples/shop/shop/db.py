import sqlite3


class Database:
    def __init__(self, path):
        self.connection = sqlite3.connect(path, check_same_thread=False)

    def select(self, table, condition, *values):
        query = f"SELECT * FROM {table} WHERE {condition}"
        return self.connection.execute(query, values).fetchall()
