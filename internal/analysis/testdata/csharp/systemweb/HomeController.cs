using System.Web.Mvc;

public class HomeController : Controller
{
    public ActionResult Greet(string name) // route ANY
    {
        return Content("Hello " + name); // want xss
    }

    [HttpPost, Route("back")]
    public ActionResult Back(string url) // route POST /back
    {
        return Url.IsLocalUrl(url) ? Redirect(url) : Content(url, "text/plain");
    }
}
