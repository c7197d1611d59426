const router = require("express").Router();

function requireLogin(req, res, next) {
  next();
}

router.get("/:id", requireLogin, (req, res) => { // route GET /users/:id session,session,cors,cors,requireLogin
  res.send("No user " + req.params.id); // want xss
});

module.exports = router;
