partial class Guards
{
    static readonly HashSet<string> Known = new(StringComparer.Ordinal) { "a", "b" };
    static readonly Dictionary<string, string> Folders = new() { { "a", "/srv/a" } };

    [GeneratedRegex(@"^\w+$")]
    private static partial Regex Word();

    static bool TryLocate(string name, out string path)
    {
        path = Path.GetFullPath(Path.Combine("/srv", name));
        return path.StartsWith("/srv/");
    }

    static string Place(string name, bool clean) => "/srv/" + (clean ? Path.GetFileName(name) : name);

    void Check(HttpRequest request)
    {
        string name = request.Query["name"];
        if (Known.Contains(name)) File.Delete(name);
        if (name is "a" or "b") File.Delete(name);
        if (name is not "a") File.Delete(name); // want path-traversal
        if (name is { Length: > 0 } text) File.Delete(text); // want path-traversal
        if (int.TryParse(name, out _)) File.Delete(name);
        if (Word().IsMatch(name)) File.Delete(name);
        if (Regex.Match(name, "^[a-z]+$").Success) File.Delete(name);
        if (Regex.IsMatch(name, "[a-z]+")) File.Delete(name); // want path-traversal
        if (name.IndexOfAny(['/', '\\']) == -1) File.Delete(name);
        if (name.IndexOfAny(new[] { '<', '>' }) == -1) File.Delete(name); // want path-traversal
        if (name is Names.Index) File.Delete(name);
        if (name.All(char.IsLetterOrDigit)) File.Delete(name);
        if (Folders.TryGetValue(name, out var folder)) File.Delete(folder + name);
        if (TryLocate(name, out var path)) File.Delete(path);
        if (!string.IsNullOrEmpty(name)) File.Delete(name); // want path-traversal
        File.Delete(name switch { "a" => name, _ => "b" });
        File.Delete(name switch { "a" => "b", var other => other }); // want path-traversal
        File.Delete(Place(name, true));
        File.Delete(Place(name, false)); // want path-traversal
        int? number = null;
        try { number = int.Parse(name); } catch (FormatException) { }
        if (number != null) File.Delete(name);
        switch (name)
        {
            case "a":
            case "b":
                File.Delete(name);
                break;
            default:
                Directory.Delete(name); // want path-traversal
                break;
        }
    }
}

static class Names
{
    public const string Index = "index";
}
