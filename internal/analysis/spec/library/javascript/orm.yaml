library: orm
language: javascript
imports:
  sequelize: [sequelize, sequelize-typescript, "@sequelize/core"]
  prisma: ["@prisma/client"]
  drizzle: [drizzle-orm, kysely]
  mikro: ["@mikro-orm/core"]
types:
  knex.Builder:
    - "knex{,.knex,.Knex,.Knex.Transaction,.Knex.QueryBuilder}"
    - "knex.Builder.{call,table,from,into,select,distinct,*here,*hereIn,*hereNot*,*hereNull,*hereLike,*hereILike,*Raw,*oin,orderBy,groupBy,having,limit,offset,clone,transaction,transacting,withSchema,schema}"
    - objection.Model.query
  sequelize.Sequelize: [sequelize, sequelize.Model.sequelize, "*.sequelize"]
  sequelize.Model: [sequelize.Sequelize.define, "sequelize.Sequelize.models.*", "sequelize.Model.{scope,unscoped}"]
  typeorm.Manager: ["typeorm.{DataSource,Connection,EntityManager,QueryRunner,Repository,BaseEntity,createConnection,getConnection,getManager,getRepository}", "typeorm.Manager.{manager,connection,getRepository,createQueryRunner,initialize}"]
  typeorm.Builder: ["typeorm.{Select,Update,Delete,}QueryBuilder", typeorm.WhereExpressionBuilder, "{*,typeorm,typeorm.Manager}.createQueryBuilder", "typeorm.Builder.{*here,*elect,*Join*,*rderBy,*roupBy,*aving,from,update,delete,set,setParameter*,skip,take,limit,offset,distinct,clone}"]
  prisma.Model: ["prisma.PrismaClient.[a-z]*"]
neutral:
  - "knex.Builder.{call,table,from,select,*here,*hereIn,*hereNot*,*hereLike,*hereILike,*oin,orderBy,groupBy,limit,offset,insert,update,del,delete,first,count}"
  - "sequelize.Model.{find*,count,create,bulkCreate,update,upsert,destroy,sum,max,min}"
  - "typeorm.Manager.{find*,count*,exist*,save,insert,update,upsert,delete,remove}"
  - "typeorm.Builder.{set,setParameter*,skip,take,limit,offset,get*}"
  - "prisma.Model.*"
sinks:
  - {call: ["{knex.Builder,*}.{where,andWhere,orWhere,having,orHaving,orderBy,groupBy,join,from}Raw", knex.Builder.raw, objection.raw], at: arg0, rule: sql-injection}
  - {call: "sequelize.Sequelize.{query,literal}", at: [arg0, arg0.query], rule: sql-injection}
  - {call: sequelize.Sequelize.fn, at: arg0, rule: sql-injection}
  - {call: [typeorm.Manager.query, typeorm.Raw, "typeorm.Builder.{where,andWhere,orWhere,*aving,select,addSelect,*rderBy,*roupBy}"], at: arg0, rule: sql-injection}
  - {call: "typeorm.Builder.{inner,left}Join{,AndSelect}", at: arg2, rule: sql-injection}
  - {call: "typeorm.Builder.{inner,left}JoinAndMap{One,Many}", at: arg3, rule: sql-injection}
  - {call: sequelize.Sequelize.cast, at: arg1, rule: sql-injection}
  - {call: ["{prisma.PrismaClient,*}.${query,execute}RawUnsafe", prisma.Prisma.raw, "drizzle.sql.{raw,lit}", mikro.raw], at: arg0, rule: sql-injection}
  - {call: "*.{andWhere,orWhere}", at: arg0, rule: sql-injection, when: {at: arg0, matches: '(?i)\w\s*(=|<|>|\slike\s|\sin\s*\()'}}
sanitizers:
  - {call: [sequelize.Sequelize.escape, drizzle.sql, "drizzle.sql.{identifier,ref}", "prisma.Prisma.{sql,join}"], from: args, clears: sql-injection}
entries:
  - {call: knex.Builder.transaction, handlers: arg0, params: knex.Builder, role: callback}
  - {call: typeorm.Manager.transaction, handlers: last, params: typeorm.Manager, role: callback}
  - {call: typeorm.Brackets, handlers: arg0, params: typeorm.Builder, role: callback}
