const app = require("express")();
const ejs = require("ejs");
const escapeHtml = require("escape-html");
const Handlebars = require("handlebars");
const sanitizeHtml = require("sanitize-html");

app.post("/preview", (req, res) => {
  const { text } = req.body;
  ejs.render("<p>" + text + "</p>"); // want template-injection
  res.send(ejs.render("<p><%= text %></p>", { text }));
  Handlebars.compile(escapeHtml(text)); // want template-injection
  res.send(`<p>${escapeHtml(text)}</p>`);
  res.send(sanitizeHtml(text));
});
