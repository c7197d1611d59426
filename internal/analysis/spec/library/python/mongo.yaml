library: mongo
language: python
types:
  pymongo.MongoClient: [pymongo.AsyncMongoClient, motor.motor_asyncio.AsyncIOMotorClient, flask_pymongo.PyMongo]
  pymongo.database.Database: ["pymongo.MongoClient.*"]
  pymongo.collection.Collection: ["pymongo.database.Database.*"]
neutral: "pymongo.collection.Collection.insert*"
sinks:
  - call:
      - "pymongo.collection.Collection.{find,find_one*,count_documents,update_*,replace_one,delete_*,remove,aggregate}"
      - "*.{find_one,find_one_and_*,count_documents,update_one,update_many,replace_one,delete_one,delete_many}"
    at: [arg0, "kw:filter"]
    rule: nosql-injection
    form: query
  - {call: "*.find", at: arg0, rule: nosql-injection, form: query, when: {at: "arg0.$where"}}
  - {call: bson.Code, at: arg0, rule: nosql-injection}
  - {call: mongoengine.Document.objects, at: "kw:__raw__", rule: nosql-injection, form: query}
sanitizers:
  - {call: "bson.{,objectid.}ObjectId", clears: all}
