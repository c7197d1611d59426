global using Shop.Storage;
global using Disk = System.IO.File;
