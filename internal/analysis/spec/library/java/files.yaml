library: java.io
language: java

types:
  java.io.File: ["java.io.File.get{Canonical,Absolute,Parent}File", java.nio.file.Path.toFile]
  java.nio.file.Path:
    - java.io.File.toPath
    - "java.nio.file.{Paths.get,FileSystem.getPath}"
    - "java.nio.file.Path.{of,resolve,resolveSibling,normalize,toAbsolutePath,toRealPath,getParent,getFileName,relativize,subpath}"
  java.nio.file.FileSystem: "java.nio.file.FileSystems.{getDefault,newFileSystem}"
  java.lang.ClassLoader: ["*.get{,Context}ClassLoader", java.lang.ClassLoader.getSystemClassLoader]
  java.lang.Class: "*.getClass"
  java.util.zip.ZipEntry:
    - java.util.jar.JarEntry
    - "java.util.{zip.ZipInputStream,jar.JarInputStream}.getNext{,Jar}Entry"
    - "org.apache.commons.compress.archivers.{ArchiveEntry,zip.ZipArchiveEntry,tar.TarArchiveEntry,jar.JarArchiveEntry,sevenz.SevenZArchiveEntry,cpio.CpioArchiveEntry,ar.ArArchiveEntry}"
    - "org.apache.tools.{zip.ZipEntry,tar.TarEntry}"
    - "*.getNext{,Zip,Tar,Jar}Entry"
    - "java.util.{zip.ZipFile,jar.JarFile}.entries{,.nextElement}"
  hudson.FilePath: hudson.FilePath.child

sources:
  - {at: [java.util.zip.ZipEntry.getName, "java.util.{zip.ZipFile,jar.JarFile}.stream", "{net.lingala.zip4j.model.{,Local}FileHeader,com.github.junrar.rarfile.FileHeader}.getFileName*"], holds: entry-name}

builtins:
  - {call: [java.io.File, "java.nio.file.{Paths.get,Path.of,FileSystem.getPath}"], does: path-concat, with: arg0..}
  - {call: "java.nio.file.Path.resolve{,Sibling}", does: path-join}
  - {call: java.nio.file.Path.startsWith, does: inside}
  - {call: java.nio.file.Path.relativize, does: relative}
  - {call: org.apache.hadoop.fs.Path, does: path-join, with: arg0..}
  - {call: hudson.FilePath.child, does: path-join}
  - {call: hudson.FilePath, does: path-join, with: arg0..}

flows:
  - {call: ["java.io.File.getCanonical{Path,File}", "java.nio.file.Path.{normalize,toRealPath}"], from: receiver, as: normalized}
  - {call: ["java.io.File.{toPath,getPath,getAbsolutePath,getAbsoluteFile,toURI}", "java.nio.file.Path.{toFile,toAbsolutePath,toUri}"], from: receiver, as: same}
  - {call: ["java.io.File.getParent{,File}", java.nio.file.Path.getParent], from: receiver, as: same}
  - call:
      - "java.io.{InputStreamReader,BufferedReader,LineNumberReader,StringReader,CharArrayReader,PushbackReader}"
      - "java.io.{ByteArray,Buffered,Data,Pushback,Sequence}InputStream"
      - "java.util.zip.{GZIP,Inflater,Zip}InputStream"
    from: arg0
  - {call: "*.{readLine,readAllBytes,readNBytes,readUTF,lines}", from: receiver}
  - {call: "java.io.{InputStream,Reader,BufferedReader,InputStreamReader,BufferedInputStream,DataInputStream}.{read,readFully,transferTo}", from: receiver, to: arg0}

sanitizers:
  - {call: [java.io.File.getName, java.nio.file.Path.getFileName], from: receiver, clears: path-traversal}

sinks:
  - rule: path-traversal
    at: arg0
    call:
      - "java.io.{FileInputStream,FileOutputStream,FileReader,FileWriter,RandomAccessFile}"
      - "java.util.{zip.ZipFile,jar.JarFile,logging.FileHandler}"
      - "java.nio.channels.{,Asynchronous}FileChannel.open"
      - "java.nio.file.Files.{read*,write*,new*,lines,list,walk*,find,delete*,createFile,createDirector*,setPosixFilePermissions,setOwner}"
  - {rule: path-traversal, at: arg0, call: &printers "java.io.Print{Writer,Stream}", when: {at: arg0, isa: [java.io.File, java.lang.String]}}
  - {rule: path-traversal, at: arg0, call: *printers, when: {at: arg0, matches: '[^\x00]'}}
  - {rule: path-traversal, at: [arg0, arg1], call: "java.nio.file.Files.{move,createLink,createSymbolicLink}"}
  - {rule: path-traversal, at: arg1, call: java.nio.file.Files.copy}
  - {rule: path-traversal, at: arg0, call: java.nio.file.Files.copy, when: {at: arg0, isa: java.nio.file.Path}}
  - {rule: path-traversal, at: receiver, call: "java.io.File.{delete,deleteOnExit,createNewFile,renameTo,setExecutable,setReadable,setWritable}"}
  - {rule: path-traversal, at: receiver, call: "java.io.File.{mkdir,mkdirs,list,listFiles}", severity: medium}
  - {rule: path-traversal, at: arg0, call: java.io.File.renameTo}
  - {rule: path-traversal, at: arg2, call: java.io.File.createTempFile}
  # These only reveal whether a file exists.
  - {rule: path-traversal, at: receiver, call: java.io.File.exists, severity: low, confidence: medium}
  - {rule: path-traversal, at: arg0, call: "java.nio.file.Files.{exists,notExists}", severity: low, confidence: medium}
  - {rule: path-traversal, at: arg0, call: "java.lang.{Class,ClassLoader}.get{,System}Resource{,AsStream}", severity: medium, confidence: medium}
  - {rule: path-traversal, at: receiver, call: "hudson.FilePath.{read*,write,delete*,copy*}"}
  - {rule: path-traversal, at: arg0, call: ["org.apache.hadoop.fs.FileSystem.{open,create,append,delete}", "com.jcraft.jsch.ChannelSftp.{get,rm}"]}
  # These also take the text or a stream itself.
  - rule: path-traversal
    at: arg0
    when: {at: arg0, isa: [java.io.File, java.nio.file.Path]}
    call:
      - "{java.util.Scanner,javax.imageio.ImageIO.read,org.jsoup.Jsoup.parse}"
      - "com.fasterxml.jackson.databind.ObjectMapper.{readValue,readTree,writeValue}"
      - "org.apache.{pdfbox.Loader.loadPDF,pdfbox.pdmodel.PDDocument.load,poi.ss.usermodel.WorkbookFactory.create}"
  - {rule: path-traversal, at: arg2, call: javax.imageio.ImageIO.write, when: {at: arg2, isa: java.io.File}}

neutral:
  - "java.io.File.{length,lastModified,can*,is*}"
  - "java.nio.file.Files.{size,probeContentType,getLastModifiedTime,is*,createTemp*}"
  - java.util.zip.ZipEntry
  - "java.util.{zip.ZipFile,jar.JarFile}.*"

constants:
  java.io.File.separator: /
  java.io.File.separatorChar: /
