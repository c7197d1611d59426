const express = require('express')
const swig = require('swig')
const app = express()

app.get('/login', (req, res) => res.render('login', { user: req.query.user }))

function configure() {
  swig.setDefaults({ autoescape: false })
}
