const child = require("child_process");
const fs = require("fs");
const path = require("path");
const util = require("util");
const axios = require("axios");
const express = require("express");
const multer = require("multer");
const sharp = require("sharp");
const puppeteer = require("puppeteer");
const { createProxyMiddleware } = require("http-proxy-middleware");
const { z } = require("zod");
const Joi = require("joi");
const { Pool } = require("pg");
const decompress = require("decompress");
const { glob } = require("glob");
const Redis = require("ioredis");
const nodemailer = require("nodemailer");

const app = express();
const pool = new Pool();
const run = util.promisify(child.exec);
const wrap = (handler) => (q, s, n) => Promise.resolve(handler(q, s, n)).catch(n);

app.get("/a", wrap(async (q, s) => run(`du ${q.query.folder}`))); // want command-injection
app.post("/b", (req, res) => {
  const parsed = z.object({ id: z.number(), name: z.string() }).safeParse(req.body);
  if (!parsed.success) return res.sendStatus(400);
  pool.query(`SELECT * FROM t WHERE id = ${parsed.data.id}`);
  pool.query(`SELECT * FROM t WHERE name = '${parsed.data.name}'`); // want sql-injection
});
app.post("/c", (req, res) => {
  const { value, error } = Joi.object({ id: Joi.number().integer().required(), order: Joi.string().valid("asc", "desc"), name: Joi.string() }).validate(req.body);
  if (error) return res.sendStatus(400);
  pool.query(`SELECT * FROM t WHERE id = ${value.id} ORDER BY id ${value.order}`);
  pool.query(`SELECT * FROM t WHERE name = '${value.name}'`); // want sql-injection
});
app.post("/d", async (req, res) => {
  const page = await (await puppeteer.launch()).newPage();
  await page.setContent(req.body.html); // want ssrf
  await sharp("pictures/" + req.query.name).toBuffer(); // want path-traversal
  await sharp(req.file.buffer).toBuffer();
  await glob(req.query.folder + "/*"); // want path-traversal
  await import(req.body.plugin); // want path-traversal
  await new Redis().eval(`return redis.call('get', '${req.query.key}')`, 0); // want code-injection
  await new Redis().eval("return redis.call('get', KEYS[1])", 1, req.query.key);
  await nodemailer.createTransport({}).sendMail({ attachments: [{ path: req.body.file }] }); // want path-traversal
  await axios.get(`https://api.example.com/users/${req.query.id}`);
  await axios.get(`https://${req.query.tenant}.example.com/users`); // want ssrf
  await decompress("a.zip", req.body.folder); // want path-traversal
});
app.use("/proxy", createProxyMiddleware({ router: (req) => req.query.target })); // want ssrf
multer.diskStorage({ filename: (req, file, done) => done(null, Date.now() + path.extname(file.originalname)) });
multer.diskStorage({ destination: (req, file, done) => done(null, path.join("uploads", req.body.folder)) }); // want path-traversal

const routes = [{ method: "get", path: "/e", handler: (q, s) => s.redirect(q.query.to) }]; // want open-redirect
for (const route of routes) app[route.method](route.path, route.handler);

class Reports {
  constructor({ store }) {
    this.store = store;
    this.show = this.show.bind(this);
  }
  async show(req, res) {
    res.json(await this.store.read(req.params.name, req.query.version));
  }
}
class Store {
  read(name, version) {
    return fs.promises.readFile(path.resolve("reports", version)); // want path-traversal
  }
}
app.get("/f/:name", new Reports({ store: new Store() }).show);

app.post("/g", async (req, res) => {
  const chunks = [];
  for await (const chunk of req) chunks.push(chunk);
  eval(Buffer.concat(chunks).toString()); // want code-injection
});
app.get("/h", (req, res) => {
  const file = path.resolve("public", req.query.name);
  if (!file.startsWith(path.resolve("public") + path.sep)) return res.sendStatus(403);
  res.sendFile(file);
});
app.get("/i", async (req, res) => {
  const page = await axios.get(req.query.url); // want ssrf
  res.json(page.data);
});
