var builder = WebApplication.CreateBuilder(args);
builder.Services.AddCors(options => options.AddDefaultPolicy(policy =>
    policy.AllowAnyHeader().SetIsOriginAllowed(_ => true).AllowAnyMethod().AllowCredentials())); // want cors-credentials
builder.Services.AddCors(options => options.AddPolicy("own", policy => policy.WithOrigins("https://shop.example").AllowCredentials()));
var app = builder.Build();
var root = "/srv/notes";

var notes = app.MapGroup("/notes");
notes.MapGet("/{name}", (string name, NoteService service, INoteStore store) => // route GET /notes/{name}
{
    File.Delete(service.Folder + store.Folder);
    return File.ReadAllText(Path.Combine(root, name)); // want path-traversal
});
notes.MapDelete("/{id}", (int id) => File.Delete($"{root}/{id}")); // route DELETE /notes/{id}
app.MapPost("/leave", Leave);
app.MapPut("/raw", async context => // route PUT /raw
{
    await context.Response.WriteAsync("<p>" + context.Request.Query["q"]); // want xss
});
app.Run();

static IResult Leave(string to) // route POST /leave
{
    return Results.Redirect(to); // want open-redirect
}

class NoteService { public string Folder { get; set; } }

interface INoteStore { string Folder { get; } }
