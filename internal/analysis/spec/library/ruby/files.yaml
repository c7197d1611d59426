library: files
language: ruby
types:
  Pathname: ["{Rails.{root,public_path},Pathname.{join,pwd,parent,dirname,expand_path,realpath,cleanpath,relative_path_from}}"]
  Zip.File: [Zip.File.open]
constants: {File.SEPARATOR: /, File.Separator: /}
neutral: ["{Dir.{pwd,tmpdir,mktmpdir},Tempfile,Tempfile.*,__dir__}"]
sources:
  - {at: "{Zip.File.{each,entries,glob},Zip.InputStream.get_next_entry}", holds: entry-name}
  - {at: ["Gem.Package.TarReader.Entry.full_name"], holds: entry-name}
sinks:
  - {call: "{File,File.{open,read,readlines,binread,write,binwrite,foreach,truncate},{YAML,JSON}.*load_file,CSV.{open,read,foreach},Zip.File.open}", at: arg0, rule: path-traversal}
  - {call: "{open,Kernel.open,IO.{read,readlines,binread,write,foreach}}", at: arg0, rule: path-traversal, when: {at: arg0, matches: '^[^\x00|]|^\x00/'}, unless: {at: arg0, matches: '^https?:'}}
  - {call: "{File.{delete,unlink,rename,symlink,link,chmod,chown},FileUtils.{rm*,remove*,cp*,copy*,mv,move,ln*,touch,install,chmod*,chown*},Dir.{rmdir,delete,unlink}}", at: "arg0..", rule: path-traversal}
  - {call: "{FileUtils.{mkdir*,makedirs,mkpath},Dir.{[],mkdir,chdir,glob,entries,children,foreach,each_child,open}}", at: arg0, rule: path-traversal, severity: medium}
  - {call: "File.{exist?,exists?,file?,directory?,size,stat,mtime}", at: arg0, rule: path-traversal, severity: low}
  - {call: "Pathname.{read,binread,readlines,each_line,write,binwrite,open,delete,unlink,rmtree,rename}", at: receiver, rule: path-traversal}
  - {call: "Pathname.{mkpath,mkdir,children,entries}", at: receiver, rule: path-traversal, severity: medium}
  - {call: "*.extract", at: arg0, rule: path-traversal, when: {at: receiver, tainted: true}}
  - {call: "{IO,File}.copy_stream", at: arg1, rule: path-traversal, when: {at: arg1, matches: /}}
flows:
  - {call: "File.{expand_path,realpath,absolute_path,realdirpath}", from: "arg0..", as: normalized}
  - {call: "{Pathname,*}.{expand_path,realpath,cleanpath}", from: receiver, as: normalized}
  - {call: File.dirname, from: arg0}
  - {call: "Pathname.{parent,dirname}", from: receiver}
sanitizers:
  # The server names the file that holds an upload.
  - {call: "*.{tempfile,path}", from: receiver, clears: [path-traversal, command-injection, argument-injection, ssrf]}
  - {call: "{File.{basename,extname},Zaru.sanitize!,ActiveStorage.Filename}", from: arg0, clears: path-traversal}
  - {call: "{Pathname,*}.{basename,extname}", from: receiver, clears: path-traversal}
builtins:
  - {call: File.join, does: path-concat, with: "arg0.."}
  - {call: Pathname, does: path-join, with: "arg0.."}
  - {call: Pathname.join, does: path-join}
  - {call: "Pathname.absolute?", does: absolute, with: receiver}
  - {call: Pathname.relative_path_from, does: relative, with: [arg0, receiver]}
entries:
  - {call: Zip.File.open, role: callback, handlers: "kw:<block>", params: Zip.File, when: {at: "kw:<block>"}}
  - {call: Gem.Package.TarReader.each, role: callback, handlers: "kw:<block>", params: Gem.Package.TarReader.Entry}
