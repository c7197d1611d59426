const AdmZip = require("adm-zip");
const fs = require("fs");
const path = require("path");
const unzipper = require("unzipper");

exports.unpack = (file, folder) => {
  for (const entry of new AdmZip(file).getEntries()) {
    fs.writeFileSync(path.join(folder, entry.entryName), entry.getData()); // want zip-slip
    fs.writeFileSync(path.join(folder, path.basename(entry.entryName)), entry.getData());
  }
};

exports.stream = (input, folder) => {
  input.pipe(unzipper.Parse()).on("entry", (entry) => {
    entry.pipe(fs.createWriteStream(path.join(folder, entry.path))); // want zip-slip
  });
};
