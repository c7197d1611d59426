using Microsoft.AspNetCore.Authorization;
using Microsoft.AspNetCore.Mvc;

namespace Shop.Controllers;

public record Export(string Folder, int Count);

[ApiController]
[Authorize]
[Route("api/[controller]")]
public class FilesController(IWebHostEnvironment environment) : ControllerBase
{
    [HttpGet("{name}")]
    [ProducesResponseType(200)]
    public IActionResult Download(string name) // route GET /api/Files/{name} ApiController,Authorize
    {
        return PhysicalFile(Path.Combine(environment.WebRootPath, name), "image/png"); // want path-traversal
    }

    [HttpGetAttribute("by-id/{id:int}")]
    public IActionResult ById(string id, Guid owner) => PhysicalFile($"/srv/{owner}/{id}", "image/png"); // route GET /api/Files/by-id/{id:int}

    [HttpPost]
    public async Task<IActionResult> Upload(IFormFile file, [FromBody] Export export, [FromServices] Export defaults) // route POST /api/Files
    {
        await using var stream = System.IO.File.Create("/srv/" + file.FileName); // want path-traversal
        Directory.Delete("/srv/" + export.Folder); // want path-traversal
        Directory.Delete("/srv/" + export.Count + file.Length + defaults.Folder);
        return Ok(export);
    }

    [Route("[action]")]
    public IActionResult Back(string url) // route ANY /api/Files/Back ApiController,Authorize
    {
        if (Url.IsLocalUrl(url))
        {
            return Redirect(url);
        }
        Response.Headers["Location"] = url; // want open-redirect
        Response.Redirect(Request.Query["next"]); // want open-redirect
        Response.Redirect(Url.Action("Index", new { url }));
        Response.Cookies.Append("session", "1", new CookieOptions { Secure = false }); // want insecure-cookie
        return Request.Headers.TryGetValue("Referer", out var from) ? Redirect(from) : LocalRedirect(url); // want open-redirect
    }

    [HttpGet("hello")]
    public async Task<IActionResult> Hello(string name, bool plain) // route GET /api/Files/hello
    {
        if (plain)
        {
            await Response.WriteAsync(name);
            return Content($"<b>{name}</b>");
        }
        Response.ContentType = "text/html";
        await Response.WriteAsync(name); // want xss
        return Content($"<b>{name}</b>", "text/html"); // want xss
    }

    [HttpDelete]
    public void Remove([RegularExpression("[a-z]+")] string name, [RegularExpression(".+")] string other)
    {
        Directory.Delete("/srv/" + name);
        Directory.Delete("/srv/" + other); // want path-traversal
    }

    [HttpPut]
    public IActionResult Save()
    {
        try
        {
            return Ok(environment.Save());
        }
        catch (IOException e)
        {
            return StatusCode(500, new { e.StackTrace }); // want data-exposure
        }
    }

    private IActionResult Serve(string path) => PhysicalFile(path, "text/plain");

    protected IActionResult Leave(string url) => Redirect(url);

    [NonAction]
    public IActionResult Forward(string url) => Redirect(url);
}

[Authorize(Roles = "admin")]
[Route("admin/[controller]")]
public abstract class AdminController : Controller;

public class UsersController : AdminController
{
    [HttpGet("all")]
    public IActionResult All() => Ok(); // route GET /admin/Users/all Authorize

    [HttpGet("~/me")]
    public IActionResult Me() => Ok(); // route GET /me Authorize
}
