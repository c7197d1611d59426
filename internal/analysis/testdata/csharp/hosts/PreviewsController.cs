using System;
using System.Diagnostics;
using System.Net;
using System.Net.Http;
using Microsoft.AspNetCore.Mvc;

public class PreviewsController : ControllerBase
{
    private readonly HttpClient client = new HttpClient();

    public async Task Tested(string url)
    {
        foreach (var address in await Dns.GetHostAddressesAsync(new Uri(url).Host))
        {
            if (IPAddress.IsLoopback(address)) return;
        }
        await client.GetAsync(url);
    }

    public async Task Declared(string url)
    {
        foreach (IPAddress address in Dns.GetHostAddresses(new Uri(url).Host))
        {
            if (IPAddress.IsLoopback(address) || address.IsIPv6SiteLocal) return;
        }
        await client.GetAsync(url);
    }

    public async Task OnlyParsed(string host)
    {
        if (!IPAddress.TryParse(host, out var address)) return;
        Process.Start("cmd.exe", "/c ping " + address);
        await client.GetAsync("http://" + host + "/status"); // want ssrf
    }
}
