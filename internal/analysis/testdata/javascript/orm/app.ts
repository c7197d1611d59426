import { PrismaClient } from "@prisma/client";
import express from "express";
import Knex from "knex";
import { Sequelize, literal } from "sequelize";
import { DataSource } from "typeorm";

const knex = Knex({});
const sequelize = new Sequelize("sqlite::memory:");
const Item = sequelize.define("Item", {});
const source = new DataSource({});
const prisma = new PrismaClient();

express().get("/items", async (req, res) => {
  const name = req.query.name as string;
  await knex("items").where("name", name).orderBy(name);
  await knex("items").select("id").whereRaw(`name = '${name}'`); // want sql-injection
  await knex.raw("SELECT * FROM items WHERE name = ?", [name]);
  await sequelize.query(`SELECT * FROM items WHERE name = '${name}'`); // want sql-injection
  await Item.findAll({ order: literal(name) }); // want sql-injection
  res.send((await Item.findOne({ where: { name } })).title);
  const items = source.getRepository("Item").createQueryBuilder("item");
  items.where("item.name = :name", { name }).orderBy("item." + name); // want sql-injection
  await prisma.$queryRawUnsafe("SELECT * FROM " + name); // want sql-injection
  await prisma.$queryRaw`SELECT * FROM items WHERE name = ${name}`;
  await prisma.item.findMany({ where: { name } });
});
