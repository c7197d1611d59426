import express from "express";
import { greet, tools } from "@lib/index.js";
import runDefault from "./lib/run";
const legacy = require("./lib/legacy");

express().get("/", async (req, res) => {
  res.send(greet(req.query.name)); // want xss
  res.send(greet("world"));
  tools.list(req.query.folder);
  runDefault(req.query.command);
  legacy.ping(req.query.host);
  const { later } = await import("./lib/later");
  later(req.query.code);
});
