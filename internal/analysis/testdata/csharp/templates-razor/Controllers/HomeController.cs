using Microsoft.AspNetCore.Mvc;

public class Result
{
    public string Term { get; set; }
    public string Title { get; set; }
}

public class HomeController : Controller
{
    public IActionResult Search(string q, string note)
    {
        ViewBag.Note = note;
        ViewData["Heading"] = q;
        return View(new Result { Term = q, Title = "Results" });
    }
}
