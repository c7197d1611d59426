const app = require("express")();
const { exec, execFile, spawn } = require("node:child_process");
const { quote } = require("shell-quote");
const run = require("util").promisify(exec);

app.post("/clone", async (req, res) => {
  const { url } = req.body;
  await run(`git clone ${url}`); // want command-injection
  exec("git clone -- " + quote([url]));
  spawn("git", ["clone", url], { shell: true }); // want command-injection
  spawn("sh", ["-c", "git clone " + url]); // want command-injection
  execFile("git", ["clone", url]); // want argument-injection
  execFile("git", ["clone", "--", url]);
});
