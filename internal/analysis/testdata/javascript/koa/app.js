const Koa = require("koa");
const Router = require("@koa/router");
const { exec } = require("child_process");

const router = new Router();
router.get("/hello/:name", async (context) => { // route GET /hello/:name
  context.body = `<h1>${context.params.name}</h1>`; // want xss
});
router.get("/plain", async (context) => {
  context.body = "Hello " + context.query.name;
});
router.post("/run", async (context) => {
  exec(context.request.body.command); // want command-injection
  context.redirect(context.query.next); // want open-redirect
  context.body = { next: context.query.next };
});
new Koa().use(router.routes());

exports.export = async (ctx) => exec("zip " + ctx.request.body.name); // want command-injection
exports.build = (ctx) => exec("tsc " + ctx.path);
