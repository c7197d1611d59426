namespace Shop.Storage
{
    partial class DiskArchive
    {
        private Task Erase(string path)
        {
            Disk.Delete(path); // want path-traversal
            return Task.CompletedTask;
        }
    }
}
