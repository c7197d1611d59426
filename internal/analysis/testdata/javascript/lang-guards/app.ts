import express from "express";
import { Pool } from "pg";
import { assertColumn, escape, isName, Order } from "./checks";

const db = new Pool();
const columns = { newest: "created", cheapest: "price" };
const verbose = false;

express().get("/items", (req, res) => {
  const { sort, order, table, column, note } = req.query;
  db.query(`SELECT * FROM items ORDER BY ${columns[sort] ?? "id"}`);
  db.query(`SELECT * FROM items ORDER BY id ${order === "up" ? Order.Up : Order.Down}`);
  if (Object.values(Order).includes(order)) db.query(`SELECT * FROM items ORDER BY id ${order}`);
  if (verbose) db.query("EXPLAIN " + table);
  if (/\w+/.test(table)) db.query("SELECT * FROM " + table); // want sql-injection
  if (isName(table)) db.query("SELECT * FROM " + table);
  switch (sort) {
    case "price":
    case "name":
      db.query("SELECT * FROM items ORDER BY " + sort);
      break;
    default:
      db.query("SELECT * FROM items ORDER BY " + sort); // want sql-injection
  }
  assertColumn(column);
  db.query(`SELECT ${column} FROM items`);
  res.write(`<p>${escape(note)}</p>`);
  res.write(`<script>show(${escape(note)})</script>`); // want xss
});
