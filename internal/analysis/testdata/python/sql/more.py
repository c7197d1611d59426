import clickhouse_connect
import psycopg2.pool
import pymongo
from flask import Flask, request
from flask_mysqldb import MySQL
from mongoengine import Document
from neo4j import GraphDatabase
from psycopg_pool import ConnectionPool
from pyspark.sql import SparkSession
from tortoise import Tortoise

app = Flask(__name__)


class Person(Document):
    pass


@app.post("/more")
def more():
    query = request.form["query"]
    MySQL(app).connection.cursor().execute(query)  # want sql-injection
    psycopg2.pool.SimpleConnectionPool(1, 2).getconn().cursor().execute(query)  # want sql-injection
    with ConnectionPool("").connection() as connection:
        connection.execute(query)  # want sql-injection
    clickhouse_connect.get_client().query(query)  # want sql-injection
    SparkSession.builder.getOrCreate().sql(query)  # want sql-injection
    Tortoise.get_connection("default").execute_query(query)  # want sql-injection
    GraphDatabase.driver("").session().execute_read(lambda tx: tx.run(f"MATCH (n) WHERE n.a = '{query}' RETURN n"))  # want nosql-injection
    Person.objects(__raw__=request.json)  # want nosql-injection
    pymongo.MongoClient().db.people.find({"name": str(request.json["name"])})
    return "ok"
