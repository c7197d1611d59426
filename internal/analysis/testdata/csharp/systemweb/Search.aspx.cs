using System;
using System.Web;
using System.Web.UI;

namespace Shop
{
    public partial class Search : Page
    {
        protected void Page_Load(object sender, EventArgs e) // route ANY
        {
            Response.Write("<h1>" + Request["q"] + "</h1>"); // want xss
            Response.Write("<h1>" + Server.HtmlEncode(Request.QueryString["q"]) + "</h1>");
            Response.Cookies.Add(new HttpCookie("last", Request.Form["q"])); // want header-injection
            Response.TransmitFile(Server.MapPath("~/files/" + Request.Params.Get("file"))); // want path-traversal
            Response.Redirect(HttpContext.Current.Request.QueryString["next"]); // want open-redirect
        }

        protected void Go_Click(object sender, EventArgs e)
        {
            Heading.Text = Words.Text; // want xss
            Words.Text = Request["q"];
            Response.ContentType = "text/plain";
            Response.Write(Request["q"]);
        }
    }
}
