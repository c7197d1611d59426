ORDERINGS = {"cheapest": "price", "newest": "added DESC"}


class Catalog:
    def __init__(self, db):
        self.db = db

    def search(self, words):
        condition = f"name LIKE '%{words.strip()}%'"
        return self.db.select("products", condition)

    def in_category(self, name, sort):
        ordering = ORDERINGS.get(sort, "name")
        return self.db.select("products", f"category = ? ORDER BY {ordering}", name)
