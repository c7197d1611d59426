import traceback

import pymongo
from fastapi import HTTPException
from flask import Flask, request
from sqlalchemy.orm import Session

from models import User

app = Flask(__name__)
profiles = pymongo.MongoClient().shop.profiles


@app.post("/profile")
def edit():
    profiles.update_one({"name": "me"}, {"$set": request.json})  # want mass-assignment
    profiles.update_one({"name": "me"}, {"$set": {"city": request.json["city"]}})
    Session().query(User).update(request.json)  # want mass-assignment
    Session().query(User).update({"city": request.json["city"]})
    raise HTTPException(500, detail=traceback.format_exc())  # want data-exposure
