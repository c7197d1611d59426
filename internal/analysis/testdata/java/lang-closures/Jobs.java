package tasks;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import javax.servlet.http.HttpServletRequest;

class Jobs {
    private final String folder;

    Jobs(String folder) {
        this.folder = folder;
    }

    class Cleaner {
        String target() {
            return Jobs.this.folder;
        }
    }

    String target() {
        return new Cleaner().target();
    }

    static void clean(HttpServletRequest request) {
        Jobs chosen = new Jobs(request.getParameter("folder"));
        Jobs fixed = new Jobs("/srv/jobs");
        new File(chosen.target()).delete(); // want path-traversal
        new File(chosen.new Cleaner().target()).delete(); // want path-traversal
        new File(fixed.new Cleaner().target()).delete();
    }

    static void remove(HttpServletRequest request) throws Exception {
        String name = request.getParameter("name");
        new File("/srv/jobs/latest" + name.substring(name.lastIndexOf('.'))).delete();
        Path file = Paths.get("/srv/jobs", name);
        if (file.startsWith("/srv/jobs")) {
            Files.delete(file); // want path-traversal
        }
    }
}
