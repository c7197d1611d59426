DB = SQLite3::Database.new("shop.db")

get "/items" do
  DB.execute("SELECT * FROM items WHERE name = '#{params[:name]}'") # want sql-injection
  DB.execute("SELECT * FROM items WHERE name = ?", params[:name])
  pg = PG.connect(dbname: "shop")
  pg.exec("SELECT * FROM items WHERE id = #{params[:id]}") # want sql-injection
  pg.exec("SELECT * FROM items WHERE name = '#{pg.escape_string(params[:name])}'")
  pool.query("SELECT * FROM items WHERE id = #{params[:id]}") # want sql-injection
  "ok"
end
