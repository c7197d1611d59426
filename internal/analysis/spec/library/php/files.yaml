library: files
language: php
types:
  SplFileObject: [SplFileInfo]
sources:
  - {at: ["ZipArchive.{getNameIndex,statIndex}", zip_entry_name], holds: entry-name}
neutral: ["{file_exists,filesize,filemtime,filectime,fileperms,stat,mime_content_type,finfo_file,getimagesize,exif_*,tempnam,fread,fgets,fgetcsv,fwrite,fputs,fputcsv,fclose,image*,ZipArchive.*}"]
sinks:
  - call: &reads "{file_get_contents,file,fopen,readfile}"
    at: [arg0, kw:$filename]
    rule: path-traversal
    unless: &remote {at: arg0, matches: '(?i)^(https?|ftps?)://'}
  - {call: [*reads, copy, getimagesize, simplexml_load_file], at: arg0, rule: ssrf, when: *remote}
  - {call: file_get_contents, at: arg0, rule: ssrf, when: {at: arg0, matches: '^\x00$'}, confidence: medium}
  - call: "{file_put_contents,unlink,rmdir,touch,chmod,chown,highlight_file,show_source,parse_ini_file,gzopen,gzfile,readgzfile,SplFileObject,ZipArchive.{open,extractTo,addFile}}"
    at: arg0
    rule: path-traversal
  - {call: "{mkdir,opendir,scandir,glob,{,Recursive}DirectoryIterator}", at: arg0, rule: path-traversal, severity: medium}
  - {call: "{copy,rename,symlink,link}", at: [arg0, arg1], rule: path-traversal, unless: *remote}
  - {call: 'PhpOffice\Php{Spreadsheet,Word}\IOFactory.load', at: arg0, rule: path-traversal}
  - {call: move_uploaded_file, at: arg1, rule: path-traversal}
  - {call: move_uploaded_file, at: arg1, rule: unrestricted-upload, confidence: medium, when: [{at: kw:<unchecked>}, {at: arg1, matches: '\x00$'}]}
  - {call: [simplexml_load_file, "DOMDocument.{load,loadHTMLFile,save}", 'PHPMailer\PHPMailer\PHPMailer.addAttachment'], at: arg0, rule: path-traversal, unless: *remote}
  - {call: "image{png,jpeg,gif,webp}", at: arg1, rule: path-traversal}
  - {call: error_log, at: arg2, rule: path-traversal, when: {at: arg1, is: 3}}
flows:
  - {call: realpath, from: arg0, as: normalized}
  - {call: pathinfo, from: arg0, unless: &part {at: arg1, isa: "PATHINFO_{BASENAME,FILENAME,EXTENSION}"}}
sanitizers:
  - {call: basename, from: arg0, as: text, clears: &paths [path-traversal, zip-slip, ssrf]}
  - {call: pathinfo, from: arg0, when: *part, clears: *paths}
  - {call: "pathinfo.{basename,filename,extension}", from: receiver, clears: *paths}
