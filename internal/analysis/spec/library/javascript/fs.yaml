library: fs
language: javascript
imports:
  fs: [fs, fs/promises, fs-extra, fs-extra/esm, graceful-fs, mz/fs, original-fs]
  removeTree: [rimraf, del, mkdirp, make-dir]
  glob: [glob, fast-glob, globby]
types:
  fs: [fs.promises]
neutral: ["fs.{exists,access,stat,lstat,pathExists}{,Sync}", "{file-type,mime,mime-types,image-size}.*"]
sinks:
  - call:
      - "fs.{readFile,writeFile,appendFile,open,unlink,rm,rmdir,truncate,chmod,chown}{,Sync,Async}"
      - "fs.{remove,emptyDir,ensureFile,outputFile,outputJson,readJson,readJSON,writeJson,writeJSON}{,Sync}"
      - "fs.{create{Read,Write}Stream,openAsBlob}"
      - "removeTree{,.sync,.rimraf,.rimrafSync,.mkdirp,.deleteAsync}"
      - "Bun.{file,write}"
      - "Deno.{open,remove,readFile,readTextFile,writeFile,writeTextFile}"
      - "shelljs.{cat,ls}"
      - sharp.toFile
      - "*.{readFileSync,writeFileSync,appendFileSync,unlinkSync,readdirSync,rmSync}"
    at: arg0
    rule: path-traversal
  - {call: "fs.{opendir,readdir,readlink,mkdir,mkdtemp,ensureDir,mkdirp,mkdirs}{,Sync,Async}", at: arg0, rule: path-traversal, severity: medium}
  - {call: "fs.{rename,copyFile,cp,copy,move,link,symlink}{,Sync}", at: [arg0, arg1], rule: path-traversal}
  - {call: "shelljs.{rm,cp,mv,mkdir}", at: args, rule: path-traversal}
  - {call: send, at: arg1, rule: path-traversal, unless: {at: arg2.root}}
  - {call: "glob{,.glob,.globSync,.sync,.globby,.globbySync}", at: [arg0, arg1.cwd], rule: path-traversal, severity: medium}
  # These also take the bytes of an upload, so the value must look like a path.
  - {call: [sharp, "xlsx.{readFile,writeFile}", "jimp{,.Jimp}.read", fluent-ffmpeg], at: arg0, rule: path-traversal, when: {at: arg0, matches: '^[^<]*/'}}
  - {call: nodemailer.createTransport.sendMail, at: "arg0.attachments.*.path", rule: path-traversal}
flows:
  - {call: ["fs.realpath{,Sync}", fs.realpathSync.native], from: arg0, as: normalized}
sanitizers:
  - {call: [sanitize-filename, filenamify, resolve-path], as: text, clears: [path-traversal, zip-slip]}
builtins:
  - {call: [path-is-inside, is-path-inside], does: inside, with: [arg0, arg1]}
