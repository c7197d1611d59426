library: mongo
language: go
imports:
  mongo: [go.mongodb.org/mongo-driver/mongo]
  bson: [go.mongodb.org/mongo-driver/bson, go.mongodb.org/mongo-driver/bson/primitive, gopkg.in/mgo/bson, github.com/globalsign/mgo/bson]
  mgo: [gopkg.in/mgo, github.com/globalsign/mgo]
types:
  mongo.Client: ["mongo.{Connect,NewClient}"]
  mongo.Database: [mongo.Client.Database]
  mongo.Collection: [mongo.Database.Collection]
  mgo.Session: ["mgo.Dial*", "mgo.Session.{Copy,Clone}"]
  mgo.Collection: ["mgo.{Session.DB,Database}.C"]
scalars: ["bson.Object{ID,Id}"]
sinks:
  - {call: "mongo.Collection.{Find,FindOne*,CountDocuments,DeleteOne,DeleteMany,UpdateOne,UpdateMany,ReplaceOne}", at: arg1, rule: nosql-injection, form: query}
  - {call: "mgo.Collection.{Find,Remove,RemoveAll,Update,UpdateAll,Upsert}", at: arg0, rule: nosql-injection, form: query}
flows:
  - {call: bson.UnmarshalExtJSON, from: arg0, to: arg2, as: parsed}
  - {call: "bson.Unmarshal{,JSON}", from: arg0, to: arg1, as: parsed}
  - {call: bson.M, from: arg0, as: same}
neutral: ["bson.Object{IDFromHex,IdHex}", "{mongo,mgo}.Collection.*"]
