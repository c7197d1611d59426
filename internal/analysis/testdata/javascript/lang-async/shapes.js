const cp = require("child_process");
const fs = require("fs");
const http = require("http");
const util = require("util");
const url = require("url");
const async = require("async");
const express = require("express");
const got = require("got");
const tar = require("tar-stream");
const pLimit = require("p-limit");
const merge = require("deepmerge");

const app = express();
app.post("/steps", (req, res) => {
  async.mapLimit(req.body.hosts, 2, (host, next) => cp.exec("dig " + host, next)); // want command-injection
  Promise.all(req.body.urls.map((address) => pLimit(2)(() => got(address)))); // want ssrf
  cp.exec(util.format("ping %s", req.body.host)); // want command-injection
  cp.exec(merge({ host: "a" }, req.body).host); // want command-injection
  cp.spawn("sh", ["-c", `ls ${req.body.folder}`]); // want command-injection
  require("child_process")["exec"](req.body.command); // want command-injection
});
app.post("/zip", async (req, res) => {
  tar.extract().on("entry", (header) => fs.createWriteStream("out/" + header.name)); // want zip-slip
});
http.createServer((q, s) => {
  const { pathname, query } = url.parse(q.url, true);
  fs.createReadStream(__dirname + decodeURIComponent(pathname)).pipe(s); // want path-traversal
  let body = "";
  q.on("data", (chunk) => (body += chunk)).on("end", () => cp.exec(JSON.parse(body).command)); // want command-injection
});
