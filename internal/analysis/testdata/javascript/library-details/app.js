const express = require('express');
const slugify = require('slugify');
const striptags = require('striptags');
const entities = require('entities');
const format = require('pg-format');
const escape = require('pg-escape');
const MarkdownIt = require('markdown-it');
const mongoose = require('mongoose');
const { z } = require('zod');
const { Pool } = require('pg');
const { Sequelize } = require('sequelize');
const { getRepository } = require('typeorm');

const app = express();
const pool = new Pool();
const Note = mongoose.model('Note');

app.get('/sql', (req, res) => {
  pool.query(`select * from notes where slug = '${slugify(req.query.a)}'`); // want sql-injection
  pool.query(`select * from notes where slug = '${slugify(req.query.b, { strict: true })}'`);
  pool.query(escape('select * from notes where id = %s', req.query.c)); // want sql-injection
  pool.query(escape('select * from notes where id = %L', req.query.d));
  pool.query(format('select * from notes where id = %1$s', req.query.e)); // want sql-injection
  pool.query(format('select %I from ' + req.query.f, 'id')); // want sql-injection
  pool.query(`select * from notes where id = '${z.string().cuid().parse(req.query.g)}'`); // want sql-injection
  Sequelize.cast('price', req.query.type); // want sql-injection
  Sequelize.cast(req.query.price, 'integer');
  getRepository('Note').createQueryBuilder('n').leftJoinAndMapOne('n.tag', 'Tag', 't', `t.id = ${req.query.tag}`); // want sql-injection
  Note.find().or([{ title: req.query.title }]); // want nosql-injection
  Note.where('title', String(req.query.name));
});

app.get('/page', (req, res) => {
  res.send(`<p>${striptags(req.query.a)}</p>`);
  res.send(`<p title="${striptags(req.query.b)}">`); // want xss
  res.send(`<p title="${entities.escapeText(req.query.c)}">`); // want xss
  res.send(new MarkdownIt().render(req.query.d));
  res.send(new MarkdownIt({ html: true }).render(req.query.e)); // want xss
  res.send(new MarkdownIt('commonmark').render(req.query.f)); // want xss
  res.set({ Location: req.query.next }); // want open-redirect
});

require('fastify')().get('/file', (request, reply) => {
  reply.download(request.query.name);
  reply.download('report.pdf', { root: request.query.folder }); // want path-traversal
});

new (require('koa'))().use((ctx) => {
  pool.query(`insert into visits values ('${ctx.href}')`); // want sql-injection
});
