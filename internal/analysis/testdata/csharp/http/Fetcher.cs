public class Fetcher
{
    async Task Fetch(HttpRequest request, IHttpClientFactory factory)
    {
        string url = request.Query["url"];
        var client = factory.CreateClient();
        await client.GetStringAsync(url); // want ssrf
        await client.GetAsync($"https://api.example.com/search?q={url}");
        await client.SendAsync(new HttpRequestMessage(HttpMethod.Get, new Uri(url))); // want ssrf
        if (Uri.TryCreate(url, UriKind.Absolute, out var uri) && uri.Host == "api.example.com")
        {
            await client.GetAsync(uri);
            await client.GetAsync(url);
        }
        WebRequest.Create(uri); // want ssrf
    }

    void Trust()
    {
        ServicePointManager.ServerCertificateValidationCallback += (sender, certificate, chain, errors) => true; // want tls-verification-off
        _ = new HttpClientHandler { ServerCertificateCustomValidationCallback = HttpClientHandler.DangerousAcceptAnyServerCertificateValidator }; // want tls-verification-off
        _ = new HttpClientHandler { ServerCertificateCustomValidationCallback = (_, _, _, errors) => errors == 0 };
    }
}
