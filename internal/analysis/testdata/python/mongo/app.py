from flask import request
from pymongo import MongoClient

users = MongoClient().shop.users


def log_in(db):
    body = request.get_json()
    users.find({"name": body["name"]})  # want nosql-injection
    db["users"].find_one({"name": body["name"]})  # want nosql-injection
    users.find_one({"name": str(body["name"])})
    users.find_one({"name": request.args["name"]})
    users.find({"$where": "this.age > " + request.args["age"]})  # want nosql-injection
