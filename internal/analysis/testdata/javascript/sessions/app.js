const { exec } = require('child_process');
const app = require('express')();

app.get('/recall', (req) => {
  exec('ls ' + req.session.folder); // want command-injection/medium
  exec('ls ' + req.session.theme);
});

app.get('/remember', (req) => {
  req.session.folder = req.query.folder;
  req.session.theme = 'dark';
});
