using Microsoft.AspNetCore.Http;
using Microsoft.AspNetCore.Mvc;

public class FoldersController : Controller
{
    public void Show()
    {
        System.IO.File.Delete(HttpContext.Session.GetString("folder")); // want path-traversal/medium
        System.IO.File.Delete(HttpContext.Session.GetString("theme"));
    }

    public void Update(string folder)
    {
        HttpContext.Session.SetString("folder", folder);
        HttpContext.Session.SetString("theme", "dark");
    }
}
