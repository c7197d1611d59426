using Microsoft.CodeAnalysis.CSharp.Scripting;

public class Tools
{
    void Run(HttpRequest request)
    {
        string host = request.Query["host"];
        Process.Start("cmd.exe", "/c ping " + host); // want command-injection/high
        Process.Start(new ProcessStartInfo
        {
            FileName = "/bin/bash",
            Arguments = $"-c \"ping {host}\"", // want command-injection/high
        });
        var process = new Process();
        process.StartInfo.FileName = "git";
        process.StartInfo.Arguments = "clone " + host; // want command-injection/medium
        var info = new ProcessStartInfo("curl");
        info.ArgumentList.Add(host); // want argument-injection
        info.ArgumentList.Add("https://example.com/" + host);
        Process.Start("ping", ["-c", "1", host]);
        CSharpScript.EvaluateAsync(host); // want code-injection
        Activator.CreateInstance(Type.GetType(host)); // want code-injection
        Activator.CreateInstance(typeof(Tools), host);
    }
}
