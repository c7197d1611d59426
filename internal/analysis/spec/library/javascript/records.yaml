# What every mapper and driver has in common, and what a response must not reveal.
library: records
language: javascript
reads: "*.{find,findOne,findOneBy,findBy,findById,findByPk,findAll,findMany,findFirst,findUnique,first,select,where,query,all,get,toArray,lean,exec,populate,sort,limit,toJSON,findFirstOrThrow,findUniqueOrThrow,findOneOrFail,findOneByOrFail,getOne,getMany}"
writes: "*.{create,save,insert,insertOne,update,updateOne,upsert,findOneAndUpdate,findByIdAndUpdate,run,updateMany,replaceOne}"
sources:
  - {at: "*.stack", holds: stack-trace}
sinks:
  - {call: ["sequelize.Model.{create,update,upsert}", "mongo.Collection.{create,call,insert,insertOne}", "typeorm.Manager.{save,insert}", "knex.Builder.{insert,update}"], at: arg0, unless: {at: arg1.fields}, rule: mass-assignment, severity: medium}
  - {call: "mongo.Collection.{findByIdAndUpdate,findOneAndUpdate,update,updateOne}", at: [arg1, arg1.$set], rule: mass-assignment, severity: medium}
  - {call: "prisma.Model.{create,update}", at: arg0.data, rule: mass-assignment, severity: medium}
  - {call: "express.Response.{json,jsonp}", at: arg0, form: deep, rule: data-exposure}
  - {call: "*", at: args, form: backtracking, rule: resource-exhaustion}
  - {call: typeorm.Manager.update, at: last, rule: mass-assignment, severity: medium}
  - {call: prisma.Model.upsert, at: [arg0.create, arg0.update], rule: mass-assignment, severity: medium}
  - {call: prisma.Model.updateMany, at: arg0.data, rule: mass-assignment, severity: medium}
  - {call: fastify.FastifyReply.send, at: arg0, form: deep, rule: data-exposure}
  - {set: koa.Response.body, form: deep, rule: data-exposure}
