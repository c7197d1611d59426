public class Importer
{
    void Import(HttpRequest request)
    {
        new XmlDocument().Load(request.Body);
        var document = new XmlDocument { XmlResolver = new XmlUrlResolver() };
        document.Load(request.Body); // want xxe
        XmlReader.Create(request.Body, new XmlReaderSettings { DtdProcessing = DtdProcessing.Parse, XmlResolver = null });
        XmlReader.Create(request.Body, new XmlReaderSettings { DtdProcessing = DtdProcessing.Parse, XmlResolver = new XmlUrlResolver() }); // want xxe
        string user = request.Query["user"];
        document.SelectSingleNode($"//user[@name='{user}']"); // want xpath-injection
        document.SelectSingleNode($"//user[@name='{System.Security.SecurityElement.Escape(user)}']");
    }
}
