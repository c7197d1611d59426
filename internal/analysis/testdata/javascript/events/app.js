const EventEmitter = require("node:events");
const fs = require("fs");
const express = require("express");
const bus = require("./bus");
require("./listeners");

class Uploads extends EventEmitter {
  constructor() {
    super();
    this.on("dropped", this.remove);
  }
  remove(name) {
    fs.unlinkSync("/srv/uploads/" + name); // want path-traversal
  }
  drop(name) {
    this.emit("dropped", name);
  }
}
const uploads = new Uploads();

const app = express();
app.post("/convert", (req, res) => {
  bus.emit("convert", { file: req.body.file });
  bus.emit("cleanup", "/tmp/work");
  res.end();
});
app.delete("/uploads", (req, res) => uploads.drop(req.query.name));
app.get("/local", (req, res) => {
  const steps = new EventEmitter();
  steps.once("done", (to) => res.redirect(to));
  steps.emit("done", req.query.next); // want open-redirect
});
