package shop;

import java.io.*;
import java.nio.file.*;
import java.util.Enumeration;
import java.util.zip.*;
import javax.servlet.http.HttpServletRequest;

class Downloads {
    private static final Path ROOT = Paths.get("/srv/files");

    void open(HttpServletRequest request) throws IOException {
        String name = request.getParameter("name");
        new FileInputStream(new File("/srv/files", name)); // want path-traversal
        Files.readAllBytes(ROOT.resolve(name)); // want path-traversal
        new File("/srv/files/" + name).delete(); // want path-traversal
        new FileInputStream(new File("/srv/files", new File(name).getName()));
    }

    void normalized(HttpServletRequest request) throws IOException {
        Path file = ROOT.resolve(request.getParameter("name")).normalize();
        if (!file.startsWith(ROOT)) {
            throw new IOException("outside");
        }
        Files.delete(file);
    }

    void notNormalized(HttpServletRequest request) throws IOException {
        Path file = ROOT.resolve(request.getParameter("name"));
        if (file.startsWith(ROOT)) {
            Files.delete(file); // want path-traversal
        }
    }

    void unzip(ZipInputStream zip, File into) throws IOException {
        ZipEntry entry;
        while ((entry = zip.getNextEntry()) != null) {
            new FileOutputStream(new File(into, entry.getName())); // want zip-slip
        }
    }

    void unzipInside(ZipFile zip, File into) throws IOException {
        for (Enumeration<? extends ZipEntry> all = zip.entries(); all.hasMoreElements();) {
            ZipEntry entry = all.nextElement();
            File file = new File(into, entry.getName());
            if (!file.getCanonicalPath().startsWith(into.getCanonicalPath() + File.separator)) {
                throw new IOException("outside");
            }
            new FileOutputStream(file);
        }
    }
}
