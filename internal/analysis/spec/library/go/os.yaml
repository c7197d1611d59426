library: os
language: go
imports:
  filepath: [path/filepath]
  securejoin: [github.com/cyphar/filepath-securejoin]
  afero: [github.com/spf13/afero]
  fs: [io/fs]
  gfile: [github.com/gogf/gf/os/gfile]
  sftp: [github.com/pkg/sftp]
sinks:
  - call:
      - "os.{Open,OpenFile,OpenRoot,Create,ReadFile,WriteFile,Remove,RemoveAll,Chmod,Chown,Truncate,DirFS,Chdir,CopyFS}"
      - "ioutil.{ReadFile,WriteFile}"
      - "gfile.{Open,Create,Remove,{Get,Put}{Contents,Bytes}}"
      - "sftp.{,New}Client.{Open,OpenFile,Create,Remove,RemoveAll}"
    at: arg0
    rule: path-traversal
  - {call: ["os.{ReadDir,Mkdir,MkdirAll}", ioutil.ReadDir, "filepath.{Walk,WalkDir,Glob}"], at: arg0, rule: path-traversal, severity: medium}
  - {call: "os.{Rename,Link,Symlink}", at: [arg0, arg1], rule: path-traversal}
  - {call: "os.{Stat,Lstat,Readlink}", at: arg0, rule: path-traversal, confidence: low}
  - {call: "afero.{ReadFile,WriteFile,ReadDir}", at: arg1, rule: path-traversal, confidence: medium}
  - {call: plugin.Open, at: arg0, rule: code-injection}
  # An Fs may be confined to a folder, or live in memory.
  - {call: "afero.Fs.{Open,OpenFile,Create,Remove,RemoveAll,Chmod,Chown,ReadFile,WriteFile}", at: arg0, rule: path-traversal, confidence: medium}
  - {call: "afero.Fs.{ReadDir,Mkdir,MkdirAll}", at: arg0, rule: path-traversal, severity: medium, confidence: medium}
  - {call: afero.Fs.Rename, at: [arg0, arg1], rule: path-traversal, confidence: medium}
builtins:
  - {call: "{filepath,path}.Join", does: path-append, with: arg0.., unless: &root {at: arg0, is: /}}
  - {call: "{filepath,path}.IsAbs", does: absolute, with: arg0}
  - {call: filepath.Rel, does: relative, with: [arg0, arg1]}
  - {call: filepath.HasPrefix, does: starts-with, with: [arg0, arg1]}
flows:
  - {call: "filepath.{Abs,EvalSymlinks}", as: normalized}
  - {call: filepath.Clean, as: normalized, unless: &rooted {at: arg0, matches: '^/\x00'}}
  - {call: path.Clean, as: normalized, clears: open-redirect, unless: *rooted}
  - {call: ["{filepath,path}.{Dir,Split}"], as: text}
  - {call: "filepath.{To,From}Slash", as: same}
sanitizers:
  # A path that starts at the root cannot climb once it is cleaned.
  - {call: "{filepath,path}.Clean", clears: [path-traversal, open-redirect], when: *rooted}
  - {call: "{filepath,path}.Join", clears: &paths [path-traversal, zip-slip], when: *root}
  - {call: ["{filepath,path}.{Base,Ext}", filepath.Localize], clears: *paths}
  - {call: securejoin.SecureJoin, from: arg0}
guards:
  - {call: [filepath.IsLocal, fs.ValidPath], at: arg0, clears: *paths}
neutral: ["os.{Getenv,LookupEnv,Is*,OpenInRoot,CreateTemp,MkdirTemp}", "ioutil.Temp{File,Dir}", "os.{Root,OpenRoot}.*", "fs.{ReadFile,ReadDir,Stat,Sub}", "embed.FS.*", "{filepath,path}.Match"]
types:
  afero.Fs: [afero.NewOsFs, afero.Afero]
