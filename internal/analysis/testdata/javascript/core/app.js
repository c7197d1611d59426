const express = require("express");
const app = express();

app.get("/calc", (req, res) => {
  eval(req.query.formula); // want code-injection
  new Function("a", `return ${req.query.body}`); // want code-injection
  eval(`1 + ${parseInt(req.query.n, 10)}`);
  eval("2 * " + Number(req.query.n));
  eval("2 * " + +req.query.n);
  if (!isNaN(req.query.m)) eval("3 * " + req.query.m);
  new RegExp(req.query.pattern); // want regex-injection
  require("./plugins/" + req.query.plugin); // want path-traversal
});

app.get("/text", (req, res) => {
  const name = req.query.name;
  res.send(name.trim().toLowerCase().split(",").join(" ").slice(1)); // want xss
  res.send("length " + name.length);
  res.send(encodeURIComponent(name));
  res.send(decodeURIComponent(encodeURIComponent(name))); // want xss
  res.send(Buffer.from(name, "base64").toString()); // want xss
  res.send(Buffer.from(name).toString("hex"));
  res.send(JSON.parse(name).title); // want xss
  res.send(name.replace(/[^a-z0-9]/gi, ""));
  res.send(name.replace("<", "")); // want xss
  res.send(name.match(/id=(.*)/)[1]); // want xss
});

app.post("/settings", (req, res) => {
  const settings = {};
  settings[req.body.group][req.body.key] = req.body.value; // want prototype-pollution
  settings[req.body.key] = req.body.value;
  res.json(settings);
});

function merge(target, source) {
  for (const key in source) {
    if (typeof source[key] === "object") merge(target[key], source[key]);
    else target[key] = source[key]; // want prototype-pollution
  }
}

app.post("/profile", (req, res) => {
  merge({}, req.body);
  new RegExp(req.body.name.replace(/[.*+?^${}()|[\]\\]/g, "\\$&"));
});
