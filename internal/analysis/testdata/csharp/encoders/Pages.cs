using System.Web;

public class Pages
{
    void Show(HttpRequest request, HttpResponse response)
    {
        var name = request["name"];
        response.Write($"<p>{HttpUtility.HtmlEncode(name)}</p>");
        response.Write($"<p>{HtmlEncoder.Default.Encode(name)}</p>");
        response.Write($"<script>go({WebUtility.HtmlEncode(name)})</script>"); // want xss
        response.Write(HttpUtility.UrlDecode(Uri.EscapeDataString(name))); // want xss
    }
}
