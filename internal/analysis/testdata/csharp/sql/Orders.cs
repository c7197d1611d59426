public class Orders
{
    class Store : DbContext { public DbSet<Orders> Orders { get; set; } }

    Store db;

    async Task Find(HttpRequest request, SqlConnection connection)
    {
        string name = request.Query["name"];
        using var unbound = new SqlCommand($"SELECT * FROM orders WHERE name = '{name}'", connection); // want sql-injection
        using var command = connection.CreateCommand();
        command.CommandText = "SELECT * FROM orders WHERE name = @name";
        command.Parameters.AddWithValue("@name", name);
        command.CommandText += " ORDER BY " + name; // want sql-injection

        await connection.QueryAsync<Orders>("SELECT * FROM orders WHERE name = @name", new { name });
        await connection.QueryAsync<Orders>(sql: @"SELECT * FROM ""orders"" ORDER BY " + name); // want sql-injection
        Pool.Open().Query($"SELECT * FROM orders WHERE id = {name}"); // want sql-injection

        db.Orders.FromSqlInterpolated($"SELECT * FROM orders WHERE name = {name}");
        db.Orders.FromSqlRaw("SELECT * FROM orders WHERE name = {0}", name);
        db.Database.SqlQuery<int>($"SELECT id FROM orders WHERE name = {name}");
        await db.Database.ExecuteSqlAsync($"DELETE FROM orders WHERE name = {name}");
        db.Orders.FromSqlRaw($"SELECT * FROM orders WHERE name = '{name}'"); // want sql-injection
        await db.Database.ExecuteSqlRawAsync( // want sql-injection
            $"""
            DELETE FROM orders
            WHERE name = '{name}'
            """);
        BsonDocument.Parse("{name: '" + name + "'}"); // want nosql-injection
    }
}
