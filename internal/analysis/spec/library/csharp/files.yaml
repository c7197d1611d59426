library: System.IO
language: csharp

imports:
  System.IO: [global]
  System.IO.Compression: [global]

constants:
  System.IO.Path.DirectorySeparatorChar: /
  System.IO.Path.AltDirectorySeparatorChar: /
  System.IO.Path.GetInvalidFileNameChars: / # the one that matters

types:
  System.IO.FileInfo: [System.IO.DirectoryInfo, System.IO.FileInfo.Directory]
  System.IO.Stream:
    - "System.IO.{MemoryStream,FileStream,BufferedStream,File.Open,File.OpenRead,File.OpenWrite,File.Create}"
    - "System.{IO.Compression.GZip,IO.Compression.Deflate,IO.Compression.Brotli,Security.Cryptography.Crypto}Stream"
    - "*.{OpenRead,OpenReadStream,InputStream,BaseStream,AsStream,Get*Stream,ReadAsStream,ReadAsStreamAsync}"
    - "Microsoft.AspNetCore.{Http.HttpRequest.Body,Http.IFormFile.OpenReadStream,Components.Forms.IBrowserFile.OpenReadStream}"
    - "System.{Web.HttpRequest,Web.HttpPostedFile,Net.HttpListenerRequest}.*InputStream"
    - "{System.Web.UI.WebControls.FileUpload.FileContent,Microsoft.Azure.Functions.Worker.Http.HttpRequestData.Body}"
  System.IO.Compression.ZipArchive: "System.IO.Compression.ZipFile.Open{,Read}"
  System.IO.Compression.ZipArchiveEntry: System.IO.Compression.ZipArchive.Entries
  System.Formats.Tar.TarEntry: "System.Formats.Tar.TarReader.GetNextEntry{,Async}"
  ICSharpCode.SharpZipLib.Zip.ZipEntry: "ICSharpCode.SharpZipLib.{Zip.ZipInputStream.GetNextEntry,Tar.TarInputStream.GetNextEntry,Tar.TarEntry}"

sources:
  - holds: entry-name
    at: [System.IO.Compression.ZipArchiveEntry.FullName, System.Formats.Tar.TarEntry.Name, ICSharpCode.SharpZipLib.Zip.ZipEntry.Name, "SharpCompress.{Common.IEntry,Archives.IArchiveEntry,Readers.IReader.Entry}.Key"]

builtins:
  - {call: System.IO.Path.Combine, does: path-join, with: arg0..}
  - {call: ["System.IO.{Path.Join,FileInfo,DirectoryInfo}"], does: path-concat, with: arg0..}
  - {call: System.IO.Path.GetRelativePath, does: relative, with: arg0..}
  - {call: "System.IO.Path.IsPath{Rooted,FullyQualified}", does: absolute, with: arg0}

flows:
  - {call: System.IO.Path.GetFullPath, from: args, as: normalized}
  - {call: System.IO.FileInfo.FullName, from: receiver, as: normalized}
  - {call: "System.IO.Path.{GetDirectoryName,TrimEndingDirectorySeparator}", from: arg0, as: same}
  - {call: System.IO.Path.ChangeExtension, from: args}
  - {call: ["System.IO.{StringReader,BinaryReader,MemoryStream,BufferedStream}", "System.IO.Compression.{GZip,Deflate,Brotli}Stream"], from: arg0}
  - {call: System.IO.StreamReader, from: arg0, when: &stream {at: arg0, isa: System.IO.Stream}}
  - {call: "*.{ReadToEnd,ReadLine}{,Async}", from: receiver}
  - {call: "{*,System.IO.Stream}.{CopyTo,Read}{,Async}", from: receiver, to: arg0}
  - {call: "System.IO.Stream.Write{,Async}", from: arg0, to: receiver}

sanitizers:
  - {call: "System.IO.Path.Get{FileName,FileNameWithoutExtension,Extension}", from: arg0, clears: path-traversal}
  - {call: "System.IO.FileInfo.{Name,Extension}", from: receiver, clears: path-traversal}

sinks:
  - rule: path-traversal
    at: [arg0, kw:path]
    call:
      - "System.IO.File.{Read*,Write*,Append*,Open*,Create,CreateText,Delete,SetUnixFileMode}"
      - "System.IO.Directory.Delete"
      - "System.IO.{FileStream,Compression.ZipFile.Open,Compression.ZipFile.OpenRead}"
      - "{*,System.IO.Compression.ZipArchiveEntry,System.Formats.Tar.TarEntry}.{ExtractToFile,ExtractToFileAsync,WriteToFile}"
      - "System.IO.{FileInfo.CopyTo,FileInfo.MoveTo,FileInfo.CreateSubdirectory,Compression.ZipArchive.ExtractToDirectory}"
      - "System.Drawing.Image.FromFile"
  - {rule: path-traversal, at: [arg0, arg1], call: ["System.IO.{File,Directory}.{Copy,Move,Replace,CreateSymbolicLink}", "System.IO.Compression.ZipFile.{ExtractToDirectory,CreateFromDirectory}"]}
  - {rule: path-traversal, at: arg0, call: "System.IO.Stream{Reader,Writer}", unless: *stream}
  - {rule: path-traversal, at: receiver, call: "System.IO.FileInfo.{Open*,Create,CreateText,AppendText,Delete,CopyTo,MoveTo}"}
  # These neither read nor change what a file holds.
  - {rule: path-traversal, at: [arg0, kw:path], call: "System.IO.{File.SetAttributes,Directory.{CreateDirectory,GetFiles,GetDirectories,GetFileSystemEntries,Enumerate*}}", severity: medium}
  - {rule: path-traversal, at: receiver, call: "System.IO.FileInfo.{GetFiles,GetDirectories,Enumerate*}", severity: medium}
  # These only reveal whether a file exists.
  - {rule: path-traversal, at: arg0, call: "System.IO.{File,Directory}.Exists", severity: low, confidence: low}
  - {rule: path-traversal, at: arg0, call: "SixLabors.ImageSharp.Image.Load{,Async}", when: {at: arg0, matches: '[/\\]'}}

neutral:
  - "System.IO.{File,Directory}.Get*"
  - "System.IO.Path.{GetTemp*,GetRandomFileName,HasExtension,Exists}"
  - "System.IO.{FileInfo.Exists,Compression.ZipArchive}"
