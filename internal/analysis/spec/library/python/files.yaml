library: files
language: python
types:
  os.path: [posixpath, ntpath]
  os: [aiofiles.os]
  pathlib.Path:
    - "{pathlib.{PurePath,PosixPath,PurePosixPath,WindowsPath},anyio.Path}"
    - "pathlib.Path.{parent,resolve,absolute,expanduser,joinpath,with_name,with_suffix,with_stem,relative_to,cwd,home}"
  tarfile.TarFile: [tarfile.open, tarfile.TarFile.open]
constants: {os.sep: /, os.path.sep: /, os.pardir: "..", os.path.pardir: ".."}
neutral: ["os.path.{islink,ismount,samefile}", "os.{getcwd,urandom}"]
sinks:
  - {call: "{open,{io,builtins,codecs,os,aiofiles,anyio,dbm,shelve}.open,io.FileIO,linecache.getline*,fileinput.input}", at: &file [arg0, "kw:file", "kw:filename", "kw:name"], rule: path-traversal}
  - {call: "{tarfile.{open,TarFile,TarFile.open},gzip.GzipFile}", at: *file, rule: path-traversal, unless: {at: "kw:fileobj"}}
  # These also take an open file, such as an upload, so the value must look like text.
  - {call: "{{gzip,bz2,lzma}.open,bz2.BZ2File,lzma.LZMAFile}", at: *file, rule: path-traversal, severity: medium, confidence: medium, unless: [{at: *file, isa: "io.{Bytes,String}IO"}, {at: *file, matches: '[^\x00]'}]}
  - {call: [&compressed "{{gzip,bz2,lzma}.open,bz2.BZ2File,lzma.LZMAFile}", "{PIL.Image.open,zipfile.ZipFile,pandas.read_{csv,excel,json,parquet}}"], at: *file, rule: path-traversal, when: &built {at: *file, matches: '[^\x00]'}}
  - {call: [*compressed, zipfile.ZipFile], at: *file, rule: path-traversal, when: &writing {at: [arg1, "kw:mode"], matches: '^[wax]'}, unless: *built}
  - {call: [*compressed, zipfile.ZipFile], at: *file, rule: path-traversal, confidence: low, unless: [*built, *writing]}
  - {call: "pathlib.Path.{glob,rglob}", at: arg0, rule: path-traversal, severity: medium}
  - {call: "{os.{remove,unlink,rmdir,removedirs,chmod,chown,truncate},shutil.{rmtree,chown}}", at: [arg0, "kw:path"], rule: path-traversal}
  - {call: "{os.{mkdir,makedirs,listdir,scandir,walk,chdir},glob.{glob,iglob}}", at: [arg0, "kw:path"], rule: path-traversal, severity: medium}
  - {call: "{os.{rename,renames,replace,link,symlink},shutil.{copy,copy2,copyfile,copytree,move,unpack_archive}}", at: [arg0, arg1, "kw:src", "kw:dst", "kw:extract_dir"], rule: path-traversal}
  - {call: shutil.make_archive, at: [arg0, arg2, "kw:root_dir"], rule: path-traversal}
  - {call: "tempfile.{mkstemp,mkdtemp,NamedTemporaryFile,TemporaryDirectory}", at: ["kw:dir", "kw:prefix"], rule: path-traversal, severity: medium}
  - {call: "{os.path.{exists,lexists,isfile,isdir,getsize,getmtime},os.{stat,access}}", at: arg0, rule: path-traversal, severity: low}
  - {call: "pathlib.Path.{exists,is_file,is_dir,stat}", at: receiver, rule: path-traversal, severity: low}
  - {call: "pathlib.Path.{mkdir,touch,iterdir,glob,rglob,walk}", at: receiver, rule: path-traversal, severity: medium}
  - {call: "{pathlib.Path.{open,rmdir,chmod},{pathlib.Path,*}.{read_text,read_bytes,write_text,write_bytes,unlink}}", at: receiver, rule: path-traversal}
  - {call: "pathlib.Path.{rename,replace,symlink_to,hardlink_to}", at: [receiver, arg0], rule: path-traversal}
  - {call: "{zipfile.ZipFile.{write,extractall},tarfile.TarFile.{add,extractall}}", at: [arg0, "kw:path"], rule: path-traversal}
  - {call: tarfile.TarFile.extract, at: arg0, rule: path-traversal, unless: {at: "kw:filter"}}
  # zipfile cleans the names of its entries; tarfile does so only with a filter.
  - {call: "tarfile.TarFile.{extractall,extract}", at: receiver, rule: zip-slip, unless: [{at: "kw:filter"}, {at: "kw:members"}]}
  - {call: ["PIL.Image.{Image,open,new,fromarray}{,.convert,.resize}.save", "{pandas.DataFrame,pandas.read_*}.to_{csv,excel,json,parquet,pickle}", "cv2.{imread,imwrite}", "numpy.{save,savetxt,loadtxt}"], at: arg0, rule: path-traversal, when: {at: arg0, matches: '/'}}
  - {call: "boto3.{client,Session.client}.download_file", at: [arg2, "kw:Filename"], rule: path-traversal}
  - {call: "boto3.{client,Session.client}.upload_file", at: [arg0, "kw:Filename"], rule: path-traversal}
  - {call: "paramiko.SSHClient.open_sftp.{get,put,open,remove}", at: [arg0, arg1], rule: path-traversal}
sources:
  - {at: "{zipfile.ZipFile.{namelist,infolist,filelist},tarfile.TarFile.{getnames,getmembers}}", holds: entry-name}
flows:
  - {call: "os.path.{split,splitext}", from: arg0, to: return, as: text}
  - {call: "os.path.{split,splitext}", from: arg0, to: return.1, as: text, clears: path-traversal}
  - {call: "os.path.{realpath,abspath,normpath}", from: arg0, as: normalized}
  - {call: "{pathlib.Path,*}.resolve", from: receiver, as: normalized, unless: {at: arg0}}
  # Comparing the common path with a folder checks the other path.
  - {call: os.path.commonpath, from: "arg0.*", as: same}
  - {call: "{zipfile.ZipFile.{open,read,extract},tarfile.TarFile.extractfile}", from: receiver}
  - {call: "os.path.{dirname,expanduser,expandvars,normcase,splitdrive}", from: arg0}
  - {call: "pathlib.Path.{absolute,expanduser,as_posix,with_suffix}", from: receiver, as: same}
  - {call: "{pathlib.Path,*}.parents", from: receiver, as: ancestor}
  - {call: "pathlib.Path.{with_name,with_stem}", from: receiver}
  - {call: "{zipfile.ZipFile,tarfile.{open,TarFile}}", from: [arg0, "kw:fileobj"]}
sanitizers:
  - {call: "{os.path.basename,pathvalidate.sanitize_filename}", from: arg0, clears: path-traversal}
  - {call: "pathlib.Path.{name,stem,suffix}", from: receiver, clears: path-traversal}
builtins:
  # Only the first of the two results can hold a folder.
  - {call: os.path.isabs, does: absolute, with: arg0}
  - {call: "{os.path.join,pathlib.{Path,PurePath,PosixPath,PurePosixPath,WindowsPath},anyio.Path}", does: path-join, with: "arg0.."}
  - {call: "{pathlib.Path,*}.joinpath", does: path-join}
  - {call: "{pathlib.Path,*}.is_relative_to", does: inside}
  - {call: os.path.relpath, does: relative, with: [arg1, arg0]}
  - {call: "{pathlib.Path,*}.relative_to", does: require-inside}
guards:
  - {call: pathvalidate.validate_filename, at: arg0, accepts: returning, clears: path-traversal}
  - {call: pathvalidate.is_valid_filename, at: arg0, clears: path-traversal}
