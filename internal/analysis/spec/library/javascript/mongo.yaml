library: mongo
language: javascript
imports:
  mongoSanitize: [mongo-sanitize, express-mongo-sanitize]
  mongo.Collection: [nedb, nedb-promises, "@seald-io/nedb"]
types:
  mongo.Collection:
    - "mongodb.{Collection,Db.collection}"
    - "*.collection"
    - "mongoose.{Model,Query,model,models.*,Connection.model,connection.model,createConnection.model}"
    - "mongo.Collection.{find,where,or,and,nor,sort,select,limit,skip,populate,lean}"
    - marsdb.Collection
  mongodb.Db: ["mongodb.MongoClient{,.connect}.db"]
neutral: ["mongo.Collection.{call,findById*,insert*,create,sort,select,limit,skip,populate,lean,exec,toArray,doc,add,get}"]
sinks:
  - {call: "mongo.Collection.{find,where,or,and,nor,findOne,findOneAnd*,findAndModify,count,countDocuments,exists,update,updateOne,updateMany,replaceOne,deleteOne,deleteMany,remove}", at: arg0, form: query, rule: nosql-injection}
  - {call: mongo.Collection.distinct, at: arg1, form: query, rule: nosql-injection}
  - {call: mongo.Collection.aggregate, at: "arg0.*.$match", form: query, rule: nosql-injection}
  - {call: "mongo.Collection.{$where,mapReduce}", at: arg0, rule: nosql-injection}
  # SQL mappers share some of these names, and put their filter under "where".
  - {call: "*.{findOne,findOneAnd*,countDocuments,updateOne,deleteOne,replaceOne}", at: arg0, form: query, rule: nosql-injection, unless: {at: [arg0.where, arg1.where]}}
  - {call: "*.{find,findOne}", at: arg0, form: query, rule: nosql-injection, when: &filter {at: [arg0.$where, arg0._id, arg0.$or, arg0.$and, arg1.$set]}}
  - {call: "*.{count,update,updateMany,deleteMany,remove}", at: arg0, form: query, rule: nosql-injection, when: *filter, unless: {at: arg0.where}}
sanitizers:
  - {call: ["{mongodb,bson,mongoose,mongoose.Types}.{ObjectId,ObjectID}", "{mongodb,mongoose.Types}.ObjectId.createFromHexString"], from: args, clears: all}
  - {call: [mongoSanitize, mongoSanitize.sanitize, mongoose.sanitizeFilter], from: arg0, as: text}
guards:
  - {call: ["{mongodb,mongoose.Types}.ObjectId.isValid", "mongoose.{isValidObjectId,isObjectIdOrHexString}"], at: arg0, clears: all}
