const { exec } = require("child_process");
const fs = require("fs");
const path = require("path");
const axios = require("axios");
const express = require("express");
const createError = require("http-errors");
const mysql = require("mysql2");
const validator = require("validator");
const { useAgent } = require("request-filtering-agent");
const ssrfFilter = require("ssrf-req-filter");
const Koa = require("koa");
const v = require("valibot");
const { isUUID } = require("class-validator");
const { z } = require("zod");

const app = express();
const db = mysql.createPool({});
const COLUMNS = Object.freeze({ name: "u.name", age: "u.age" });

app.get("/sort", (req, res) => {
  const column = COLUMNS[req.query.sort] ?? "u.id";
  const order = req.query.order === "desc" ? "DESC" : "ASC";
  const ids = req.query.ids.split(",").map(Number);
  db.query(`SELECT * FROM u WHERE id IN (${ids.join(",")}) ORDER BY ${column} ${order} LIMIT ${Math.min(+req.query.n || 10, 50)}`);
  db.query(`SELECT * FROM u WHERE id IN (${req.body.ids.map(() => "?").join(",")})`, req.body.ids);
  db.query(`SELECT * FROM u WHERE id IN (${req.body.ids.map((id) => db.escape(id)).join(",")})`);
  db.query(`UPDATE u SET ${Object.keys(req.body).map((key) => `${key} = ?`).join(",")}`, Object.values(req.body)); // want sql-injection
});
app.get("/agent", async (req, res) => {
  await axios.get(req.query.url, { httpAgent: useAgent(req.query.url), httpsAgent: useAgent(req.query.url) });
  await require("node-fetch")(req.query.url, { agent: ssrfFilter(req.query.url) });
  await fetch(req.query.url, { agent: ssrfFilter(req.query.url) }); // want ssrf
});
app.get("/id", (req, res) => {
  if (!isUUID(req.query.id)) throw createError(400);
  exec("show " + req.query.id);
});
app.get("/schema", (req, res) => {
  const { id, name } = v.parse(v.object({ id: v.number(), name: v.string() }), req.body);
  exec("show " + id);
  exec("show " + name); // want command-injection
});
app.get("/word", (req, res) => {
  const { branch } = z.object({ branch: z.string().regex(/^[a-z0-9]+$/) }).parse(req.body);
  exec("git log " + branch);
});
app.get("/stripped", (req, res) => {
  exec("show " + validator.whitelist(req.query.name, "a-zA-Z0-9"));
  exec("show " + JSON.stringify(req.query.name)); // want command-injection
  fs.readFileSync("a/" + path.parse(req.query.name).base);
  fs.readFileSync("a/" + req.query.name.split("/").pop().replace(/\\/g, ""));
  fs.readFileSync("a/" + req.query.name.replace("../", "")); // want path-traversal
});
app.get("/download", (req, res) => {
  res.set("Content-Disposition", "attachment; filename=a.csv");
  res.send(req.query.text);
});
new Koa().use(async (ctx) => {
  ctx.assert(/^\w+$/.test(ctx.query.a), 400);
  exec("show " + ctx.query.a);
  if (ctx.query.b.includes("..")) ctx.throw(400);
  fs.readFileSync("a/" + ctx.query.b);
});
app.get("/folder", (req, res) => {
  const root = path.join(process.cwd(), process.argv[2]);
  const file = path.join(root, req.query.name);
  if (!require("path-is-inside")(file, root)) return res.sendStatus(400);
  fs.readFileSync(file);
  res.redirect(req.query.name + "/"); // want open-redirect
});
