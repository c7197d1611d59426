const express = require("express");
const session = require("express-session");
const cors = require("cors");
const path = require("path");
const users = require("./users");

const app = express();
app.use(session({ secret: "keyboard-kitten-1984" })); // want hard-coded-key
app.use(session({ secret: process.env.SESSION_SECRET }));
app.use(cors({ origin: true, credentials: true })); // want cors-credentials
app.use(cors({ origin: "https://shop.example", credentials: true }));
app.use("/users", users);

app.get("/hello", (req, res) => {
  res.status(200).send(`<h1>${req.query.name}</h1>`); // want xss
});
app.get("/echo", (req, res) => {
  res.json({ name: req.query.name });
  res.send({ name: req.query.name });
  res.type("text/plain").send(req.query.name);
});
app.get("/go", (req, res) => {
  res.redirect(req.query.next); // want open-redirect
  res.redirect(302, "/search?q=" + req.query.q);
});
app.get("/files/:name", (req, res) => {
  res.sendFile(path.join(__dirname, "files", req.params.name)); // want path-traversal
  res.sendFile(req.params.name, { root: "files" });
  res.download(path.join("files", path.basename(req.params.name)));
});
app.post("/login", (req, res) => {
  res.cookie("session", "value", { httpOnly: false }); // want insecure-cookie
  res.cookie("theme", "dark", { httpOnly: false });
});
app.post("/upload", (req, res) => {
  req.files.photo.mv("uploads/" + req.files.photo.name); // want path-traversal
  res.sendFile(req.file.path);
  res.send("Saved " + req.file.originalname); // want xss
});
app.post("/uploads", (req, res) => {
  for (const file of req.files) res.sendFile("uploads/" + file.originalname); // want path-traversal
  res.send(req.body);
  res.redirect(req.get("Referrer") || "/");
});
