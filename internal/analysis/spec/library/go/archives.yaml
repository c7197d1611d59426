library: archives
language: go
imports:
  zip: [archive/zip, github.com/klauspost/compress/zip, github.com/bodgit/sevenzip, github.com/yeka/zip]
  tar: [archive/tar]
  archives: [github.com/mholt/archives, github.com/mholt/archiver]
types:
  zip.Reader: ["zip.{NewReader,OpenReader,ReadCloser}", zip.Reader.Reader]
  zip.File: [zip.Reader.File, zip.File.FileHeader]
  tar.Reader: [tar.NewReader]
  tar.Header: [tar.Reader.Next]
sources:
  - {at: [zip.File.Name, "tar.Header.{Name,Linkname}", "archives.File{,Info}.{NameInArchive,LinkTarget}"], holds: entry-name}
sinks:
  - {call: zip.OpenReader, at: arg0, rule: path-traversal}
neutral: ["{zip,tar}.{NewReader,FileInfoHeader}"]
