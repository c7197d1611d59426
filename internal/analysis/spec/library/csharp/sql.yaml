library: ADO.NET
language: csharp

imports:
  Dapper: [global]
  Microsoft.Data.SqlClient: [global]
  Microsoft.Data.Sqlite: [global]
  Microsoft.EntityFrameworkCore: [global]
  MongoDB.Bson: [global]
  MySqlConnector: [global]
  Npgsql: [global]
  System.Data: [global]
  System.Data.Common: [global]
  MongoDB.Driver: [global]

types:
  System.Data.IDbConnection: &connections
    - "{System,Microsoft}.Data.SqlClient.SqlConnection"
    - "System.Data.{Common.DbConnection,OleDb.OleDbConnection,Odbc.OdbcConnection,SQLite.SQLiteConnection,OracleClient.OracleConnection}"
    - "{Microsoft.Data.Sqlite.Sqlite,Mono.Data.Sqlite.Sqlite,Npgsql.Npgsql,MySqlConnector.MySql,MySql.Data.MySqlClient.MySql,Oracle.ManagedDataAccess.Client.Oracle}Connection"
  System.Data.IDbCommand:
    - "{*,System.Data.IDbConnection}.CreateCommand"
    - &sqlServer "{System,Microsoft}.Data.SqlClient.Sql{Command,DataAdapter}"
    - &system "System.Data.{Common.Db,OleDb.OleDb,Odbc.Odbc,SQLite.SQLite,OracleClient.Oracle}{Command,DataAdapter}"
    - &others "{Microsoft.Data.Sqlite.Sqlite,Mono.Data.Sqlite.Sqlite,Npgsql.Npgsql,MySqlConnector.MySql,MySql.Data.MySqlClient.MySql,Oracle.ManagedDataAccess.Client.Oracle}{Command,DataAdapter}"
  Microsoft.EntityFrameworkCore.DbContext: Microsoft.AspNetCore.Identity.EntityFrameworkCore.IdentityDbContext
  Microsoft.EntityFrameworkCore.DbSet: Microsoft.EntityFrameworkCore.DbContext.Set
  System.Data.Entity.DbContext: Microsoft.AspNet.Identity.EntityFramework.IdentityDbContext
  System.Data.Common.DbConnection: "{*,Microsoft.EntityFrameworkCore.DbContext.Database}.GetDbConnection"
  SqlSugar.ISqlSugarClient: "SqlSugar.SqlSugar{Client,Scope}"
  SqlSugar.ISugarQueryable: [SqlSugar.ISqlSugarClient.Queryable, "SqlSugar.ISugarQueryable.{Where*,OrderBy*,*Join}"]

injected: [Microsoft.EntityFrameworkCore.DbContext, Npgsql.NpgsqlDataSource]

sinks:
  - {set: "{*,System.Data.IDbCommand}.CommandText", rule: sql-injection}
  - {set: "System.Web.UI.WebControls.SqlDataSource.{Select,Insert,Update,Delete}Command", rule: sql-injection}
  - rule: sql-injection
    at: [arg0, kw:sql, kw:cmdText, kw:commandText]
    call:
      - *sqlServer
      - *system
      - *others
      - "{Npgsql.NpgsqlDataSource.CreateCommand,Npgsql.NpgsqlBatchCommand,Dapper.CommandDefinition}"
      - "System.Data.IDbConnection.{Query*,Execute*}" # Dapper
      - "Dapper.SqlBuilder.{Where,OrWhere,OrderBy,Select,*Join,GroupBy,Having,Set,AddTemplate}"
      # Entity Framework Core's other forms bind what is interpolated.
      - "{*,Microsoft.EntityFrameworkCore.DbSet}.FromSqlRaw"
      - "{*,Microsoft.EntityFrameworkCore.DbContext.Database}.{ExecuteSqlRaw,ExecuteSqlRawAsync,SqlQueryRaw}"
      - "System.Data.Entity.{DbContext.Database,Database,DbSet}.{SqlQuery,ExecuteSqlCommand,ExecuteSqlCommandAsync}"
      - "System.Data.Linq.DataContext.Execute{Query,Command}"
      - "NHibernate.{ISession,IStatelessSession}.Create{,SQL}Query"
      - "*.{CreateSQLQuery,ExecuteStoreQuery,ExecuteStoreCommand,WhereRaw,OrderByRaw,SelectRaw,HavingRaw}"
      - "Microsoft.Azure.Cosmos.QueryDefinition"
      - "SqlSugar.ISqlSugarClient.{SqlQueryable,Ado.{SqlQuery*,ExecuteCommand*,Get*}}"
  - {call: "SqlSugar.ISugarQueryable.{Where,Having}", at: arg0, rule: sql-injection, when: {at: arg0, matches: '[^\x00]'}}
  - {call: "{*,Microsoft.EntityFrameworkCore.DbSet}.Where", at: arg0, rule: expression-injection, severity: high, when: {at: arg0, matches: '(==|!=|\.Contains\()\s*"?\x00'}} # Dynamic LINQ
  - {call: "MongoDB.Driver.IMongoCollection.{Find*,Count*,Delete*,Update*}", at: arg0, rule: nosql-injection, when: {at: arg0, matches: '^\s*\{'}}
  - {call: "Dapper.SqlMapper.{Query*,Execute*}", at: [arg1, kw:sql], rule: sql-injection}
  - call: "*.{Query*,Execute,ExecuteAsync,ExecuteScalar*,ExecuteReader*,ExecuteNonQuery*,ExecuteQuery*,CreateQuery,Fetch,FetchAsync}"
    at: [arg0, kw:sql]
    rule: sql-injection
    when: {at: [arg0, kw:sql], matches: '(?is)^\s*(select\s.*\sfrom|insert\s+into|update\s.*\sset|delete\s+from|exec|from\s.*\swhere)\s'}
  - {call: "MongoDB.{Bson.BsonDocument.Parse,Driver.JsonFilterDefinition}", at: arg0, rule: nosql-injection, when: {at: arg0, matches: '[^\x00]'}}
  - {call: MongoDB.Bson.BsonJavaScript, at: arg0, rule: nosql-injection}
  - {call: MongoDB.Bson.BsonDocument, at: arg1, rule: nosql-injection, when: {at: arg0, is: $where}}
  # A connection string chooses the host.
  - {call: *connections, at: arg0, rule: ssrf, confidence: medium}

neutral:
  - "System.Data.IDbCommand.{Execute*,Fill,Parameters.*}"
  - "*.{Query*,FromSql,FromSqlInterpolated,ExecuteSql,ExecuteSqlAsync,ExecuteSqlInterpolated*,SqlQuery,AddWithValue}"
  - "*.{{First,Single,Last}{,OrDefault}Async,Include,ThenInclude}"
  - "{Microsoft.EntityFrameworkCore,System.Data.Entity}.DbSet.{Add*,Attach,Update*}"

sanitizers:
  - {call: "*.QuoteIdentifier", from: arg0, clears: sql-injection}
