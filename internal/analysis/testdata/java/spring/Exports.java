package shop;

import java.io.File;
import org.springframework.web.bind.annotation.DeleteMapping;

interface ExportsApi {
    @DeleteMapping("/exports")
    void remove(String name);
}

class Exports implements ExportsApi {
    public void remove(String name) {
        new File("/srv/exports", name).delete(); // want path-traversal
    }
}
