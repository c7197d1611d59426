const _ = require("lodash");
const { exec } = require("child_process");

require("express")().post("/labels", (req, res) => {
  exec("lp " + _.union(["a"], req.body.names).join(" ")); // want command-injection/high
  exec("lp " + _.difference(["a", "b"], req.body.names).join(" "));
});
