const app = require("express")();
const mysql = require("mysql2/promise");
const { Pool } = require("pg");
const sqlite3 = require("sqlite3").verbose();
const postgres = require("postgres")();

const pool = mysql.createPool({});
const pg = new Pool();
const lite = new sqlite3.Database("shop.db");

app.get("/items", async (req, res) => {
  const { name } = req.query;
  await pool.query(`SELECT * FROM items WHERE name = '${name}'`); // want sql-injection
  await pool.query("SELECT * FROM items WHERE name = ?", [name]);
  await pool.query("SELECT * FROM items WHERE name = " + pool.escape(name));
  const client = await pg.connect();
  await client.query({ text: "SELECT * FROM items ORDER BY " + req.query.sort }); // want sql-injection
  const found = await client.query({ text: "SELECT * FROM items WHERE name = $1", values: [name] });
  res.send(found.rows[0].name);
  lite.get("SELECT * FROM items WHERE id = " + name); // want sql-injection
  await postgres`SELECT * FROM items WHERE name = ${name}`;
  await postgres.unsafe("SELECT * FROM " + name); // want sql-injection
  await req.app.locals.db.query("DELETE FROM items WHERE id = " + name); // want sql-injection
  await req.app.locals.search.query("title:" + name);
});
