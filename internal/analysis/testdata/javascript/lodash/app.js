const app = require("express")();
const _ = require("lodash");
const escapeRegExp = require("lodash/escapeRegExp");

app.post("/render", (req, res) => {
  _.template(_.get(req.body, "template")); // want template-injection
  _.each(req.body.lines, (line) => res.write(line)); // want xss
  res.send(_.escape(req.body.name));
  new RegExp(escapeRegExp(req.body.name));
  if (_.includes(["a", "b"], req.body.kind)) res.send(req.body.kind);
});
