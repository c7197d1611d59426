package shop;

import java.nio.file.*;
import org.springframework.ai.tool.annotation.Tool;

class Tools {
    @Tool(description = "Reads a note")
    String read(String name, int version) throws Exception { // route TOOL
        Files.readString(Path.of("/srv/notes", "v" + version));
        return Files.readString(Path.of("/srv/notes", name)); // want path-traversal
    }
}
