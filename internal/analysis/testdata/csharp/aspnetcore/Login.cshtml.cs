namespace Shop.Pages;

public class LoginModel : PageModel
{
    [BindProperty]
    public string ReturnUrl { get; set; }

    public string Home { get; set; }

    public IActionResult OnGet(string next) => Redirect(next); // want open-redirect

    public IActionResult OnPostAsync() // route POST
    {
        if (ReturnUrl is null)
        {
            return Redirect(Home);
        }
        return Redirect(ReturnUrl); // want open-redirect
    }
}
