import Fastify from "fastify";
import { exec } from "node:child_process";

const app = Fastify();
app.get("/hello", async (request, reply) => { // route GET /hello
  reply.type("text/html").send(`<p>${request.query.name}</p>`); // want xss
});
app.get("/plain", async (request, reply) => reply.send(request.query.name));
app.route({
  method: "POST",
  url: "/run",
  handler: async (request, reply) => { // route POST /run
    exec(request.body.command); // want command-injection
    reply.redirect(request.body.next); // want open-redirect
  },
});
