const { exec } = require("child_process");
const express = require("express");
const { param, query, validationResult } = require("express-validator");

const app = express();
app.get("/checked/:id/:other", [param("id").isInt(), query("name").notEmpty()], (req, res) => {
  if (!validationResult(req).isEmpty()) return res.sendStatus(400);
  exec("show " + req.params.id);
  const { id, other } = req.params;
  exec("show " + id);
  exec("show " + other); // want command-injection
  exec("show " + req.query.name); // want command-injection
});
app.get("/unchecked/:id", param("id").isInt(), (req) => exec("show " + req.params.id)); // want command-injection
