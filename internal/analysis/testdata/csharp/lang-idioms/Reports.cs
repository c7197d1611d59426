using System.Data;
using Microsoft.AspNetCore.Mvc;

namespace Shop.Reports;

public enum Order { Name, Date }

public class Filter
{
    public string? Search { get; init; }
    public Order Order { get; set; }
    public int? Page { get; set; }
    public List<int> Ids { get; set; } = [];
    public List<string> Tags { get; set; } = new();
    public string Clause => $"name LIKE '%{Search}%'";
}

public interface IRepository<T>
{
    Task<IEnumerable<T>> FindAsync(Filter filter);
    Task<T?> GetAsync(string id);
    Task<T?> GetAsync(int id);
}

public class Report { public string Path { get; set; } }

public abstract class Repository<T> : IRepository<T>
{
    private readonly string connectionString;
    protected IDbConnection Connection => new SqlConnection(connectionString);
    protected abstract string Table { get; }

    protected Repository(IConfiguration configuration) => connectionString = configuration["Database"] ?? throw new ArgumentNullException();

    public async Task<IEnumerable<T>> FindAsync(Filter filter)
    {
        await Connection.QueryAsync<T>($"SELECT * FROM {Table} WHERE id IN ({string.Join(",", filter.Ids)}) ORDER BY {filter.Order} OFFSET {filter.Page ?? 0}");
        await Connection.QueryAsync<T>($"SELECT * FROM {Table} WHERE name = '{filter.Search.Replace("'", "''")}'");
        await Connection.QueryAsync<T>($"SELECT * FROM {Table} WHERE tag IN ({string.Join(",", filter.Tags.Select((tag, i) => "@p" + i))})");
        await Connection.QueryAsync<T>($"SELECT * FROM {Table} WHERE tag IN ({string.Join(",", filter.Tags.Select((tag, i) => $"'{tag}'"))})"); // want sql-injection
        var sql = new StringBuilder($"SELECT * FROM {Table}");
        if (!string.IsNullOrWhiteSpace(filter.Search))
        {
            sql.Append(" WHERE ").AppendLine(filter.Clause);
        }
        return await Connection.QueryAsync<T>(sql.ToString()); // want sql-injection
    }

    public Task<T?> GetAsync(string id) => Connection.QuerySingleAsync<T>("SELECT * FROM t WHERE id = @id", new { id });

    public Task<T?> GetAsync(int id) => Connection.QuerySingleAsync<T>("SELECT * FROM t WHERE id = " + id);
}

public sealed class ReportRepository : Repository<Report>
{
    public ReportRepository(IConfiguration configuration) : base(configuration) { }

    protected override string Table => "reports";
}

public class ReportsController : Controller
{
    private readonly IRepository<Report> reports;
    private readonly IHttpContextAccessor accessor;
    private readonly IConfiguration configuration;
    private readonly ShopContext db;
    private readonly HttpClient http;

    public async Task<IActionResult> Index(Filter filter) => Ok(await reports.FindAsync(filter));

    public async Task<IActionResult> Download(string id)
    {
        var report = await reports.GetAsync(id);
        var other = await db.Reports.Where(r => r.Path == id).AsNoTracking().SingleOrDefaultAsync();
        System.IO.File.Delete(other.Path + db.Reports.FirstOrDefault(r => r.Path == id)?.Path + (await db.Reports.FindAsync(id)).Path);
        System.IO.File.Delete(configuration[id] + User.FindFirst(id).Value);
        return PhysicalFile(report.Path, "text/plain");
    }

    public async Task<IActionResult> Upload(List<IFormFile> files)
    {
        foreach (var file in files)
        {
            using var safe = new FileStream(Path.Combine("/srv", Guid.NewGuid() + Path.GetExtension(file.FileName)), FileMode.Create);
            using var stream = new FileStream(Path.Combine("/srv", file.FileName), FileMode.Create); // want path-traversal
            await file.CopyToAsync(stream);
            using var reader = new StreamReader(file.OpenReadStream());
        }
        return RedirectToAction(nameof(Index));
    }

    public IActionResult Done(string returnUrl = null)
    {
        returnUrl ??= Url.Content("~/");
        Response.Redirect($"/login?next={returnUrl}");
        Response.Redirect($"{Request.Scheme}://{Request.Host}{Request.PathBase}/home");
        Response.Redirect(accessor.HttpContext!.Request.Headers.Referer.ToString()); // want open-redirect
        return ToLocal(returnUrl);
    }

    private IActionResult ToLocal(string url) => !string.IsNullOrEmpty(url) && Url.IsLocalUrl(url) ? Redirect(url) : Redirect("/");

    public async Task Proxy(string id, string url, [FromBody] JsonElement body)
    {
        await http.GetAsync($"api/items?id={id}");
        await http.PostAsync("https://api.example.com/", new StringContent(url));
        await http.GetAsync(body.GetProperty("url").GetString()); // want ssrf
        await http.GetAsync(new UriBuilder("https://api.example.com") { Query = "q=" + id }.Uri);
        if (!new[] { "a.example" }.Contains(new Uri(url).Host, StringComparer.OrdinalIgnoreCase))
        {
            throw new ArgumentException(nameof(url));
        }
        await http.GetAsync(url);
    }

    public void Clean(string name, Dictionary<string, string> extra)
    {
        System.IO.File.Delete("/srv/" + string.Concat(name.Where(char.IsLetterOrDigit)));
        System.IO.File.Delete("/srv/" + new string(name.Where(c => char.IsLetterOrDigit(c)).ToArray()));
        System.IO.File.Delete("/srv/" + string.Join("_", name.Split(Path.GetInvalidFileNameChars())));
        System.IO.File.Delete("/srv/" + Regex.Replace(name, @"[^\w]", ""));
        var tamed = name;
        foreach (var c in Path.GetInvalidFileNameChars())
        {
            tamed = tamed.Replace(c, '_');
        }
        System.IO.File.Delete("/srv/" + tamed);
        foreach (var pair in extra)
        {
            System.IO.File.Delete(pair.Key); // want path-traversal
            System.IO.File.Delete(pair.Value); // want path-traversal
        }
        if (name.Contains("..") || Path.IsPathRooted(name))
        {
            return;
        }
        System.IO.File.Delete(Path.Combine("/srv", name));
    }
}

public class ShopContext : DbContext
{
    public DbSet<Report> Reports => Set<Report>();
}

public class Audit(RequestDelegate next)
{
    public async Task InvokeAsync(HttpContext context)
    {
        await File.AppendAllTextAsync($"/logs/{context.Request.Headers["X-Tenant"].FirstOrDefault()}.log", "seen"); // want path-traversal
        await next(context);
    }
}
