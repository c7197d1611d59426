import { Hono } from "hono";
import { html } from "hono/html";

const app = new Hono();
app.get("/hello/:name", (c) => { // route GET /hello/:name
  return c.html(`<p>${c.req.param("name")}</p>`); // want xss
});
app.get("/safe", (c) => c.html(html`<p>${c.req.query("name")}</p>`));
app.get("/text", (c) => c.text(c.req.query("name")));
app.post("/preview", async (c) => {
  const { url } = await c.req.json();
  await fetch(url); // want ssrf
  return c.redirect(url); // want open-redirect
});
