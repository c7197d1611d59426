import express from "express";
import mongoose from "mongoose";
import { PrismaClient } from "@prisma/client";
import { BigQuery } from "@google-cloud/bigquery";
import { createClient } from "@supabase/supabase-js";
import { EntityManager } from "@mikro-orm/postgresql";
import duckdb from "duckdb";
import neo4j from "neo4j-driver";
import cors from "cors";

const app = express();
const User = mongoose.model("User", new mongoose.Schema({}));
const prisma = new PrismaClient();
declare const em: EntityManager;

app.post("/", async (req, res) => {
  await new BigQuery().query({ query: `SELECT a FROM t WHERE b = '${req.body.b}'` }); // want sql-injection
  await new BigQuery().query({ query: "SELECT a FROM t WHERE b = @b", params: { b: req.body.b } });
  await createClient("", "").from("t").select().or(`name.eq.${req.body.name},public.eq.true`); // want sql-injection
  await createClient("", "").from("t").select().eq("name", req.body.name);
  await em.getConnection().execute(`select a from t where b = ${req.body.b}`); // want sql-injection
  new duckdb.Database("a").all(req.body.query); // want sql-injection
  await prisma.$queryRaw`SELECT a FROM t WHERE b = ${req.body.b}`;
  await prisma.$transaction(async (tx) => tx.$executeRawUnsafe(req.body.query)); // want sql-injection
  await neo4j.driver("").session().executeRead((tx) => tx.run(`MATCH (n {name: '${req.body.name}'}) RETURN n`)); // want sql-injection
  await User.findOne({ name: String(req.body.name) });
  if (typeof req.body.token !== "string") return;
  await User.findOne({ token: req.body.token });
  await User.find({ name: new RegExp(req.body.name) }); // want regex-injection
  await User.aggregate(JSON.parse(req.query.pipeline)); // want nosql-injection
});
app.use(cors({ origin: (origin, done) => done(null, origin === "https://example.com"), credentials: true }));
