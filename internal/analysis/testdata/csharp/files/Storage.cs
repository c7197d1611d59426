public class Storage
{
    const string Root = "/srv/files";

    void Read(HttpRequest request)
    {
        string name = request.Query["name"];
        File.ReadAllText(Path.Combine(Root, name)); // want path-traversal
        File.ReadAllText(Path.Combine(Root, Path.GetFileName(name)));
        new FileInfo(Path.Join(Root, name)).Delete(); // want path-traversal
        _ = new StreamReader(name); // want path-traversal
        _ = new StreamWriter(Settings.Folder + name); // want path-traversal
        _ = new StreamReader(request.Form.Files[0].OpenReadStream());
        var body = new StreamReader(request.Body).ReadToEnd();
        File.Delete(body); // want path-traversal
        if (name.IndexOfAny(Path.GetInvalidFileNameChars()) < 0)
        {
            File.Delete(Path.Combine(Root, name));
        }
        var full = Path.GetFullPath(Path.Combine(Root, name));
        if (full.StartsWith(Root + Path.DirectorySeparatorChar, StringComparison.Ordinal))
        {
            File.Delete(full);
        }
    }

    void Unpack(string archive)
    {
        using var zip = ZipFile.OpenRead(archive);
        foreach (var entry in zip.Entries)
        {
            entry.ExtractToFile(Path.Combine(Root, entry.FullName)); // want zip-slip
            entry.ExtractToFile(Path.Combine(Root, entry.Name));
        }
    }
}
