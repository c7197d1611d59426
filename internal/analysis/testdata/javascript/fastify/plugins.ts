import fp from "fastify-plugin";
import type { FastifyPluginCallback } from "fastify";
import { exec } from "child_process";

export default fp(async (scope) => {
  scope.get("/labels", async (call) => exec("lp " + call.query.name)); // want command-injection/high
});

export const jobs: FastifyPluginCallback = (app, opts, done) => {
  app.get("/jobs", async (call) => exec("lpq " + call.query.name)); // want command-injection
  done();
};
