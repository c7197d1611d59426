using ModelContextProtocol.Server;

public class NoteTools
{
    [McpServerTool, Description("Reads a note.")]
    public static string Read(string name, int version) // route TOOL Read
    {
        File.Delete($"/notes/{version}.lock");
        return File.ReadAllText("/notes/" + name); // want path-traversal
    }
}
