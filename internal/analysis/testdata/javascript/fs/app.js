const app = require("express")();
const fs = require("fs");
const path = require("path");
const { promisify } = require("util");

const root = path.resolve("files");
const read = promisify(fs.readFile);

app.get("/file", async (req, res) => {
  const { name } = req.query;
  fs.createReadStream(path.join(root, name)); // want path-traversal
  await fs.promises.unlink(`${root}/${name}`); // want path-traversal
  await read(path.join(root, name.replace(/\.\.\//g, ""))); // want path-traversal
  fs.writeFileSync(path.join(root, "log"), name);
  fs.readFileSync(path.join(root, path.basename(name)));
});

app.get("/contained", (req, res) => {
  const file = path.resolve(root, req.query.name);
  if (file !== root && !file.startsWith(root + path.sep)) return res.sendStatus(403);
  fs.readFileSync(file);
});

app.get("/relative", (req, res) => {
  const file = path.join(root, req.query.name);
  const inside = path.relative(root, file);
  if (inside.startsWith("..") || path.isAbsolute(inside)) return res.sendStatus(403);
  fs.readFileSync(file);
});
