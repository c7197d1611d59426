public class Flow
{
    static void Split(string line, out string head, out string fixedName)
    {
        head = line.Trim();
        fixedName = "a";
    }

    static void Reset(ref string name) => name = "a";

    static (string Name, string Kind) Describe(string name) => (name, "file");

    Func<string, string> Decorate = name => "/srv/" + name;

    void References(HttpRequest request)
    {
        string name = request.Query["name"];
        Split(name, out var head, out string other);
        File.Delete(head); // want path-traversal
        File.Delete(other);
        Reset(ref name);
        File.Delete(name);
    }

    void Tuples(HttpRequest request)
    {
        var (name, kind) = Describe(request.Query["name"]);
        File.Delete(name); // want path-traversal
        File.Delete(kind);
        var described = Describe(name);
        File.Delete(described.Name); // want path-traversal
        File.Delete(described.Item2);
    }

    void Functions(HttpRequest request)
    {
        string name = request.Query["name"];
        Remove();
        File.Delete(Decorate(name)); // want path-traversal
        Task.Run(() => Directory.Delete(name)); // want path-traversal
        new[] { name }.ToList().ForEach(Erase);

        void Remove() => File.Delete(name); // want path-traversal
    }

    void Erase(string path) => File.Delete(path); // want path-traversal

    void Queries(HttpRequest request)
    {
        var found = from name in request.Query["name"] let path = "/srv/" + name select new { path, Kind = "file" };
        foreach (var item in found)
        {
            File.Delete(item.path); // want path-traversal
            File.Delete(item.Kind);
        }
    }

    string Builds(HttpRequest request)
    {
#if WINDOWS
        return File.ReadAllText(@"C:\srv\" + request.Query["name"]); // want path-traversal
#else
        return File.ReadAllText("/srv/" + request.Query["name"]); // want path-traversal
#endif
    }
}
