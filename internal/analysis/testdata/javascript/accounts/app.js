const bcrypt = require('bcrypt');
const express = require('express');
const rateLimit = require('express-rate-limit');
const vm = require('vm');
const { exec } = require('child_process');
const { User, invoices, requireLogin } = require('./store');

const app = express();
app.use(express.static('public'));

app.post('/login', rateLimit(), (req, res) => res.json(User.check(req.body.name, req.body.password)));
app.get('/me', requireLogin, (req, res) => res.json(invoices.of(req.session.userId)));
app.get('/me/open', requireLogin, (req, res) => res.json(invoices.open(req.session.userId)));

app.get('/invoices/:userId', requireLogin, (req, res) => {
  /*
  req.session.userId would be right
  */
  res.json(invoices.of(req.params.userId)); // want broken-access-control
});

app.put('/profile', requireLogin, async (req, res) => {
  const account = await User.findOne({ where: { id: req.body.id } }); // want broken-access-control
  account.password = await bcrypt.hash(req.body.password, 10);
  res.json({ by: req.user.id });
});

app.put('/timed', requireLogin, (req, res) => {
  vm.runInNewContext('exec(line)', { exec, line: req.body.line }); // want command-injection
  vm.runInNewContext('exec(line)', { exec, line: 'date', other: req.body.line });
});

app.put('/invoices', requireLogin, (req) => {
  invoices.add({ ownerId: req.user.id, ...req.body }); // want mass-assignment
  invoices.add({ ...req.body, ownerId: req.user.id });
  invoices.add({ note: 'none', ...req.body });
});

bcrypt.hashSync('first-run', 10); // want hard-coded-key
