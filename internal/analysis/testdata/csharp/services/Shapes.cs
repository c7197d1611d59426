using System.Diagnostics;
using System.Linq.Dynamic.Core;
using Dapper;
using Flurl.Http;
using Grpc.Core;
using HotChocolate.Types;
using MassTransit;
using MediatR;
using Microsoft.AspNetCore.Mvc;
using Microsoft.Azure.Functions.Worker;
using Microsoft.EntityFrameworkCore;
using MongoDB.Driver;

namespace Shop;

public record Export(string File) : IRequest<string>;
public record Count(string Table) : IRequest<string>;

public class ExportHandler : IRequestHandler<Export, string>
{
    public Task<string> Handle(Export request, CancellationToken token) => File.ReadAllTextAsync("/srv/" + request.File); // want path-traversal
}

public class CountHandler : IRequestHandler<Count, string>
{
    public Task<string> Handle(Count request, CancellationToken token) => File.ReadAllTextAsync("/srv/" + request.Table);
}

public class Item { public string Name { get; set; } }
public class Store : DbContext { public DbSet<Item> Items { get; set; } }

[ApiController]
public class Shapes(IMediator mediator, Store store, IMongoCollection<Item> items, SqlSugar.ISqlSugarClient sugar, IWebHostEnvironment host) : ControllerBase
{
    [HttpGet("export")]
    public async Task Export(string file)
    {
        await mediator.Send(new Export(file));
        await mediator.Send(new Count("items"));
    }

    [HttpGet("search")]
    public async Task Search(string name, string sort)
    {
        store.Items.Where("Name == \"" + name + "\""); // want expression-injection
        store.Items.Where("Name == @0", name);
        store.Items.Where(item => item.Name == name);
        store.Database.GetDbConnection().Query(Statement() + name); // want sql-injection
        store.Items.FromSql($"select * from item where name = {name}");
        items.Find("{ name: '" + name + "' }"); // want nosql-injection
        items.Find(item => item.Name == name);
        sugar.Ado.GetDataTable(Statement() + name); // want sql-injection
        sugar.Queryable<Item>().Where("name = '" + name + "'"); // want sql-injection
        sugar.Queryable<Item>().Where(item => item.Name == name);
    }

    static string Statement() => Environment.GetEnvironmentVariable("SELECT");

    [HttpGet("fetch")]
    public async Task Fetch(string url)
    {
        await url.GetJsonAsync<Item>(); // want ssrf
        await "https://api.example.com".SetQueryParam("q", url).GetJsonAsync<Item>();
        new RestSharp.RestRequest(url); // want ssrf
        new RestSharp.RestRequest("items/" + url);
        await new HttpClient().GetAsync(new UriBuilder("https", url).Uri); // want ssrf
        await new HttpClient().GetAsync(new UriBuilder("https://api.example.com") { Query = url }.Uri);
        await new HttpClient().GetAsync(new UriBuilder { Host = url }.Uri); // want ssrf
    }

    [HttpPost("upload")]
    public async Task Upload(List<IFormFile> files, string name)
    {
        foreach (var file in files)
        {
            using var target = System.IO.File.Create(Path.Combine(host.WebRootPath, file.FileName)); // want path-traversal
        }
        SixLabors.ImageSharp.Image.Load(Path.Combine("/srv", name)); // want path-traversal
        SixLabors.ImageSharp.Image.Load(files[0].OpenReadStream());
        Response.Headers["Location"] = name; // want open-redirect
    }

    [HttpGet("socket")]
    public async Task Socket()
    {
        using var socket = await HttpContext.WebSockets.AcceptWebSocketAsync();
        var buffer = new byte[1024];
        var result = await socket.ReceiveAsync(new ArraySegment<byte>(buffer), CancellationToken.None);
        Process.Start("sh", System.Text.Encoding.UTF8.GetString(buffer, 0, result.Count)); // want command-injection
    }
}

public class Stock : Protos.Stock.StockBase
{
    public override Task<Reply> Read(ReadRequest request, ServerCallContext context)
    {
        File.Delete("/srv/" + request.Name); // want path-traversal
        return null;
    }
}

[QueryType]
public class Queries
{
    public string Report(string name, [HotChocolate.Service] Reports reports)
    {
        File.Delete(reports.Folder);
        return File.ReadAllText("/srv/" + name); // want path-traversal
    }
}

public class Consumer : IConsumer<Export>
{
    public async Task Consume(ConsumeContext<Export> context) => File.Delete("/srv/" + context.Message.File); // want path-traversal/medium
}

public class Functions
{
    public void Queue([QueueTrigger("jobs")] string name) => File.Delete("/srv/" + name); // want path-traversal/medium

    public void Lambda(Amazon.Lambda.APIGatewayEvents.APIGatewayProxyRequest request) => File.Delete("/srv/" + request.PathParameters["name"]); // want path-traversal
}

public class Remove : FastEndpoints.Endpoint<Export>
{
    public override async Task HandleAsync(Export request, CancellationToken token) => File.Delete("/srv/" + request.File); // want path-traversal
}

public class Orders : Volo.Abp.Application.Services.ApplicationService
{
    public string Read(string name) => File.ReadAllText("/srv/" + name); // want path-traversal
}
