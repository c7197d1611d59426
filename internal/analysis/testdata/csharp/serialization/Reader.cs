using System.Runtime.Serialization.Formatters.Binary;

public class Reader
{
    record Job(string Path, int Size);

    void Read(HttpRequest request)
    {
        new BinaryFormatter().Deserialize(request.Body); // want unsafe-deserialization
        string text = request.Form["job"];
        JsonConvert.DeserializeObject(text, new JsonSerializerSettings { TypeNameHandling = TypeNameHandling.All }); // want unsafe-deserialization
        JsonConvert.DeserializeObject(text, new JsonSerializerSettings { TypeNameHandling = TypeNameHandling.None });
        var job = JsonSerializer.Deserialize<Job>(text);
        File.Delete(job.Path); // want path-traversal
        File.Delete("/srv/" + job.Size);
    }
}
