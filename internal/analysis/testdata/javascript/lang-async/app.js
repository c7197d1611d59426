const app = require("express")();
const { exec } = require("child_process");

const guarded = (handler) => (req, res, next) => Promise.resolve(handler(req, res)).catch(next);
const soon = (value) => new Promise((resolve) => setTimeout(() => resolve(value), 1));

function withPrefix(value, done) {
  done(null, "ls " + value);
}

function last() {
  return arguments[1];
}

app.get("/", guarded(async (incoming, outgoing) => {
  const { folder } = incoming.query;
  exec(await soon(folder)); // want command-injection
  exec(await soon("ls"));
  soon(folder).then((value) => exec(value)); // want command-injection
  withPrefix(folder, (error, command) => exec(command)); // want command-injection
  const [fixed, chosen] = await Promise.all([soon("ls"), soon(folder)]);
  exec(fixed);
  exec(chosen); // want command-injection
  exec(last("ls", folder)); // want command-injection
  try {
    throw new Error("No folder " + folder);
  } catch (error) {
    outgoing.send(error.message); // want xss
  }
}));
