const fs = require("fs");
const path = require("path");

function inside(folder, name) {
  const resolved = path.resolve(folder, name);
  return resolved === folder || resolved.startsWith(folder + path.sep);
}

exports.read = (req, res) => {
  const file = path.join("/srv/files", req.query.name);
  if (inside("/srv/files", file)) fs.readFileSync(file);
  else fs.unlinkSync(file); // want path-traversal
};
