const express = require('express')
const app = express()

app.get('/list', (req, res) => {
  res.locals.notice = req.query.notice
  res.render('list', { term: req.query.q, title: 'Results', rows: [{ name: req.query.name, kind: 'row' }] })
})
app.get('/card', (req, res) => res.render('card.pug', { name: req.query.name, links: req.query.links }))
app.get('/post', (req, res) => res.render('post', { post: { title: req.body.title, state: 'new' }, tags: req.body.tags }))
app.get('/page', (req, res) => res.render('page.njk', req.query)) // want path-traversal
