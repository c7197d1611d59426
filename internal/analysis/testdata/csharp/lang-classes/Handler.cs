namespace Shop.Web;

class Handler(IArchive archive)
{
    Task Injected(HttpRequest request) => archive.RemoveAsync(request.Wanted());

    void Properties(HttpRequest request)
    {
        var label = new Label { Text = request.Wanted() };
        File.Delete(label.Location); // want path-traversal
        Label other = new() { Safe = request.Wanted() };
        File.Delete(other.Location);
        var shelf = new Shelf();
        shelf["a"] = request.Wanted();
        File.Delete(shelf["a"]); // want path-traversal
        File.Delete(shelf.Label.Text);
    }

    void Records(HttpRequest request)
    {
        var move = new Move(To: request.Wanted(), From: "/srv/a");
        File.Delete(move.From);
        File.Delete(move.To); // want path-traversal
        var back = move with { From = move.To, To = "/srv/a" };
        File.Delete(back.From); // want path-traversal
        File.Delete(back.To);
    }

    void Extended(HttpRequest request)
    {
        File.Delete(request.Wanted().Under("/srv")); // want path-traversal/high
        File.Delete(request?.Wanted()?.Tamed());
    }
}
