library: archives
language: javascript
sources:
  - {at: ["unzipper.Open.*.files", "archive.Entry.{path,name,fileName,linkname}", "*.entryName"], holds: entry-name}
neutral: ["unzipper.Open.*"]
sinks:
  - {call: "adm-zip.{extractAllTo,writeZip,addLocalFile,addLocalFolder}", at: arg0, rule: path-traversal}
  - {call: "archiver.{file,directory}", at: arg0, rule: path-traversal}
  - {call: "tar.{x,extract}", at: [arg0.file, arg0.cwd, arg0.C], rule: path-traversal}
  - {call: decompress, at: arg1, rule: path-traversal}
  - {call: [extract-zip, unzipper.Extract], at: [arg0.path, arg1.dir], rule: path-traversal}
entries:
  - {call: "*.on", when: {at: arg0, is: entry}, handlers: arg1, params: archive.Entry, role: callback}
