const app = require("express")();
const { exec } = require("child_process");
const validator = require("validator");
const { z } = require("zod");

app.post("/ping", (req, res) => {
  const { host, wait } = z.object({ host: z.string().min(1), wait: z.number() }).strict().parse(req.body);
  exec("sleep " + wait);
  exec("ping " + host); // want command-injection
  exec("ping -c " + z.coerce.number().int().parse(req.body.count));
  res.send(validator.escape(host));
  if (validator.isIP(host)) exec("ping " + host);
  if (validator.isLength(host, { max: 99 })) exec("ping " + host); // want command-injection
});
