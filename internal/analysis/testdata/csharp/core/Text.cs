public class Text
{
    void Strings(HttpRequest request)
    {
        string name = request.Query["name"];
        File.Delete(string.Format("/srv/{0}/{1}", "a", name.Trim().ToLowerInvariant())); // want path-traversal
        File.Delete(string.Format(System.Globalization.CultureInfo.InvariantCulture, "/srv/{0}", "a", name));
        File.Delete(new StringBuilder("/srv/").Append(name).ToString()); // want path-traversal
        File.Delete(string.Join("/", "srv", name[1..])); // want path-traversal
        File.Delete("/srv/" + name.Length + Convert.ToInt32(name));
        File.Delete(Encoding.UTF8.GetString(Convert.FromBase64String(name))); // want path-traversal
        File.Delete(Convert.ToHexString(Encoding.UTF8.GetBytes(name)));
    }

    void Collections(HttpRequest request)
    {
        var paths = new Dictionary<string, string> { ["own"] = "/srv/a", ["theirs"] = request.Query["p"] };
        File.Delete(paths["own"]);
        File.Delete(paths["theirs"]); // want path-traversal
        List<string> names = ["a", .. request.Query["n"]];
        names.Where(n => n != "").Select(n => "/srv/" + n).ToList().ForEach(n => File.Delete(n)); // want path-traversal
        var queue = new LinkedList<string>();
        queue.AddLast(request.Query["n"]);
        File.Delete(queue.Last.Value); // want path-traversal
        List<string> empty = [];
        empty.Add("a");
        File.Delete(empty.First());
    }

    void Patterns(HttpRequest request)
    {
        string pattern = request.Query["p"];
        Regex.IsMatch("text", pattern); // want regex-injection
        Regex.IsMatch(pattern, "^a+$");
        Regex.IsMatch(pattern, "^(a+)+$"); // want resource-exhaustion
        _ = new Regex(Regex.Escape(pattern));
        _ = new Regex(pattern, RegexOptions.None, TimeSpan.FromSeconds(1));
    }
}
