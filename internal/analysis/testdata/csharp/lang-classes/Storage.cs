namespace Shop.Storage;

public interface IArchive
{
    Task RemoveAsync(string name, bool force = false);
}

public abstract class Archive(string root)
{
    protected string Locate(string name) => Path.Combine(root, name);
}

public partial class DiskArchive(string root) : Archive(root), IArchive
{
    public async Task RemoveAsync(string name, bool force = false) => await Erase(Locate(name)).ConfigureAwait(false);
}

public class Label
{
    private string text;

    public string Text
    {
        get => text;
        set => text = value.Trim();
    }

    public string Safe
    {
        get { return text; }
        set { text = Path.GetFileName(value); }
    }

    public string Location => "/srv/" + text;
}

public class Shelf
{
    private readonly Dictionary<string, string> items = new();

    public Label Label { get; set; } = new Label();

    public string this[string key]
    {
        get => items[key];
        set => items[key] = value;
    }
}

public record Move(string From, string To);

public static class Extensions
{
    public static string Under(this string name, string folder) => folder + "/" + name;

    public static string Tamed(this string name) => Path.GetFileName(name);

    public static string Wanted(this HttpRequest request) => request.Query["name"];
}
