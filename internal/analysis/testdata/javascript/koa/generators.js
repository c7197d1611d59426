const fs = require("fs");
const koa = require("koa");
const route = require("koa-route");
const router = require("koa-router")();
const app = koa();

app.use(function* (next) {
  if (this.query.next) this.redirect(this.query.next); // want open-redirect
  yield next;
});
router.get("/notes", function* () {
  this.body = fs.readFileSync("notes/" + this.request.query.name); // want path-traversal
});
app.use(route.get("/pets/:name", (ctx, name) => fs.readFileSync("pets/" + name))); // want path-traversal

const tree = {
  *walk() {
    yield fs.readFileSync(this.path);
  },
};
