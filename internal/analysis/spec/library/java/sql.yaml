library: JDBC
language: java

types:
  java.sql.Connection: ["{java.sql.DriverManager,javax.sql.DataSource}.getConnection"]
  java.sql.Statement: ["java.sql.{Prepared,Callable}Statement", "java.sql.Connection.{createStatement,prepareStatement,prepareCall}"]
  org.springframework.jdbc.core.JdbcOperations:
    - "org.springframework.jdbc.core.{JdbcTemplate,namedparam.NamedParameterJdbcTemplate,namedparam.NamedParameterJdbcOperations}"
    - "*.get{,NamedParameter}JdbcTemplate"
  jakarta.persistence.EntityManager:
    - javax.persistence.EntityManager
    - "*.{create,get}EntityManager"
    - "org.hibernate.{Session,StatelessSession}"
    - "org.hibernate.SessionFactory.{openSession,getCurrentSession,openStatelessSession}"
  com.baomidou.mybatisplus.core.conditions.AbstractWrapper:
    - "com.baomidou.mybatisplus.core.conditions.{query.QueryWrapper,query.LambdaQueryWrapper,update.UpdateWrapper,update.LambdaUpdateWrapper}"
    - "com.baomidou.mybatisplus.core.toolkit.Wrappers.*"
    - "com.baomidou.mybatisplus.core.conditions.AbstractWrapper.*"
  org.jdbi.v3.core.Handle: org.jdbi.v3.core.Jdbi.open
  org.jooq.DSLContext: org.jooq.impl.DSL.using
  org.jooq.SelectQuery: ["org.jooq.DSLContext.{select*,update,delete*}", "org.jooq.SelectQuery.{from,where,and,or,on,having,set,*oin}"]
  io.quarkus.hibernate.orm.panache.PanacheRepository: "io.quarkus.hibernate.orm.panache.Panache{RepositoryBase,Entity,EntityBase}"

sinks:
  - rule: sql-injection
    at: arg0
    call:
      - "java.sql.Connection.{prepareStatement,prepareCall}"
      - "java.sql.Statement.{execute,executeQuery,executeUpdate,executeLargeUpdate,addBatch}"
      - "org.springframework.jdbc.core.JdbcOperations.{query*,update,batchUpdate,execute}"
      - "org.springframework.{jdbc.core.simple.JdbcClient,r2dbc.core.DatabaseClient}.sql"
      - "org.springframework.jdbc.core.PreparedStatementCreatorFactory"
      - org.springframework.data.jpa.domain.JpaSort.unsafe
      - org.springframework.data.neo4j.core.Neo4jClient.query
      - "com.querydsl.core.types.dsl.Expressions.{string,boolean}Template"
      - "io.quarkus.hibernate.orm.panache.PanacheRepository.{find,list,stream,count,update}"
      - "jakarta.persistence.EntityManager.create{,Native,SQL,Selection,Mutation,NativeMutation,StoredProcedure}Query"
      - "org.hibernate.criterion.Restrictions.sqlRestriction"
      - "org.springframework.orm.hibernate{3,4,5}.HibernateTemplate.{find,findByNamedParam,bulkUpdate,iterate}"
      - "{javax,jakarta}.jdo.{PersistenceManager.newQuery,Query.setFilter,Query.setOrdering}"
      - "org.jdbi.v3.core.Handle.{createQuery,createUpdate,createCall,createScript,execute,select,prepareBatch}"
      - "org.jooq.{DSLContext.{fetch,fetchOne,execute,query,resultQuery},impl.DSL.{sql,condition,field,table}}"
      - "org.apache.ibatis.jdbc.SqlRunner.{selectOne,selectAll,insert,update,delete,run}"
      - org.apache.ibatis.scripting.xmltags.TextSqlNode # what the front end makes of each ${...}
      - "com.github.pagehelper.{PageHelper.orderBy,Page.setUnsafeOrderBy}"
      - "io.vertx.sqlclient.{SqlClient,SqlConnection,Pool}.{query,preparedQuery}"
      - "android.database.sqlite.SQLiteDatabase.{execSQL,rawQuery}"
      - "{com.datastax.oss.driver.api.core.CqlSession.execute,org.neo4j.driver.{Session,Transaction}.run}"
      - "*.{executeQuery,prepareStatement,createNativeQuery,createSQLQuery}"
  - {call: "*.{execute,executeUpdate,addBatch,createQuery,query*,update}", at: arg0, rule: sql-injection, when: {at: arg0, matches: '(?is)^\s*(select\s.*\sfrom|insert\s+into|update\s.*\sset|delete\s+from|from\s.*\swhere)\s'}}
  - {call: "org.apache.commons.dbutils.QueryRunner.{query,update,insert,execute,batch}", at: arg0, rule: sql-injection}
  - {call: "org.apache.commons.dbutils.QueryRunner.{query,update,insert,execute,batch}", at: arg1, rule: sql-injection, when: {at: arg0, isa: java.sql.Connection}}
  - {call: "org.jooq.SelectQuery.{from,where,and,or,on,having}", at: arg0, rule: sql-injection, when: {at: arg0, matches: '[^\x00]'}}
  - {call: com.github.pagehelper.PageHelper.startPage, at: arg2, rule: sql-injection, confidence: medium}
  - {call: "org.apache.ibatis.jdbc.SQL.{SELECT,FROM,WHERE,ORDER_BY,GROUP_BY,HAVING,SET,UPDATE,DELETE_FROM,INSERT_INTO,*JOIN}", at: args, rule: sql-injection}
  - {call: "com.baomidou.mybatisplus.core.conditions.AbstractWrapper.{apply,last,having,exists,notExists,setSql}", at: arg0, rule: sql-injection}
  - {call: "com.baomidou.mybatisplus.core.conditions.AbstractWrapper.{inSql,notInSql,last,orderBy*,groupBy}", at: last, rule: sql-injection}
  - {call: "com.baomidou.mybatisplus.core.metadata.OrderItem.{asc,desc,ascs,descs,setColumn}", at: args, rule: sql-injection, confidence: medium}
  # A driver's URL chooses the host, and its options can load code.
  - {call: [java.sql.DriverManager.getConnection, "com.zaxxer.hikari.Hikari{Config,DataSource}.setJdbcUrl", "{org.springframework.jdbc.datasource.DriverManagerDataSource,com.alibaba.druid.pool.DruidDataSource}.setUrl"], at: arg0, rule: ssrf}
  - rule: nosql-injection
    at: arg0
    call: ["{org.bson.Document,org.bson.BsonDocument,com.mongodb.BasicDBObject}.parse", com.mongodb.client.model.Filters.where, org.springframework.data.mongodb.core.query.BasicQuery]
    when: {at: arg0, matches: '[^\x00]'}
  - {call: "{org.bson.Document,com.mongodb.BasicDBObject}{,.put,.append}", at: arg1, rule: nosql-injection, when: {at: arg0, is: $where}}

sanitizers:
  - {call: java.sql.Statement.enquoteLiteral, from: arg0, clears: sql-injection}
  - {call: java.sql.Statement.enquoteIdentifier, from: arg0, clears: sql-injection}

neutral:
  - "java.sql.{Statement.set*,ResultSet.*}"
  - "jakarta.persistence.EntityManager.{find,get,load,getReference,createNamedQuery}"
  - "com.baomidou.mybatisplus.{core.conditions.AbstractWrapper,core.mapper.BaseMapper,extension.service.IService,extension.service.impl.ServiceImpl}.*"
  - "*.setParameter"
  - "org.jooq.{SelectQuery.*,impl.DSL.{name,quotedName,val,value,inline,param}}"

entries:
  - {call: "org.jdbi.v3.core.Jdbi.{withHandle,useHandle,inTransaction,useTransaction}", role: callback, handlers: last, params: org.jdbi.v3.core.Handle}
