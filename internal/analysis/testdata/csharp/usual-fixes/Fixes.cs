using System.Diagnostics;
using System.Text.RegularExpressions;
using Microsoft.AspNetCore.Mvc;
using Microsoft.Data.SqlClient;

namespace Shop;

public enum Column { Name, Price }

public class Fixes : Controller
{
    static readonly string[] Columns = ["name", "price"];
    string root;

    public void Queries(string a, string b, string c, string d, string e, string[] ids)
    {
        if (Enum.TryParse<Column>(a, true, out var column)) new SqlCommand($"select * from item order by {column}");
        if (Columns.Contains(b, StringComparer.OrdinalIgnoreCase)) new SqlCommand($"select * from item order by {b}");
        if (c is "asc" or "desc") new SqlCommand($"select * from item order by id {c}");
        if (d.All(char.IsLetterOrDigit)) new SqlCommand($"select * from {d}");
        new SqlCommand($"select * from {new SqlCommandBuilder().QuoteIdentifier(e)}");
        new SqlCommand($"select * from item where id in ({string.Join(",", ids.Select((_, i) => "@p" + i))})");
        new SqlCommand($"select * from item where id in ({string.Join(",", ids.Select(int.Parse))})");
        new SqlCommand($"select * from item where id in ({ids.Aggregate((x, y) => x + "," + y)})"); // want sql-injection
    }

    public void Files(string a, string b, string c, string d)
    {
        if (Path.GetFileName(a) == a) System.IO.File.Delete(Path.Combine(root, a));
        System.IO.File.Delete(Path.Combine(root, string.Join("_", b.Split(Path.GetInvalidFileNameChars()))));
        System.IO.File.Delete(Path.Combine(root, string.Concat(c.Where(char.IsLetterOrDigit))));
        if (!d.Contains("..")) System.IO.File.Delete(Path.Combine(root, d)); // want path-traversal
    }

    public IActionResult Next(string next)
    {
        if (Uri.IsWellFormedUriString(next, UriKind.Absolute)) return Redirect(next); // want open-redirect
        return Redirect(Url.IsLocalUrl(next) ? next : "/");
    }

    public async Task Later(string name, Hangfire.IBackgroundJobClient jobs)
    {
        jobs.Enqueue<Converter>(converter => converter.Run(name));
        await Task.Run(() => System.IO.File.Delete(name)); // want path-traversal
        Parallel.ForEach(name.Split(','), part => System.IO.File.Delete(part)); // want path-traversal
        Request.Headers.TryGetValue("X-File", out var file);
        System.IO.File.Delete(file.ToString()); // want path-traversal
    }
}

public class Converter
{
    public void Run(string name) => Process.Start("sh", "-c convert " + name); // want command-injection
}
