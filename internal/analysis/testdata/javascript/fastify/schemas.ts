import { exec } from "child_process";
import Fastify from "fastify";

const app = Fastify();
app.get("/checked", { schema: { querystring: { type: "object", properties: { n: { type: "integer" }, name: { type: "string" } } } } }, async (request) => {
  exec("seq " + request.query.n);
  exec("show " + request.query.name); // want command-injection
});
