import { exec } from "child_process";
import { readFileSync } from "fs";
import { app } from "@azure/functions";
import * as functions from "@google-cloud/functions-framework";
import { GraphQLObjectType } from "graphql";

app.http("report", {
  handler: async (request, context) => {
    const body = await request.json();
    exec("report " + body.name); // want command-injection
    return { body: readFileSync("reports/" + request.query.get("name")) }; // want path-traversal
  },
});
functions.http("hello", (q, s) => s.send(`<p>${q.query.name}</p>`)); // want xss

export const handler = async (event) => {
  exec("resize " + event.pathParameters.file); // want command-injection
  return readFileSync(event.queryStringParameters.name); // want path-traversal
};

export const resolvers = {
  Query: {
    log: (_, { name }) => readFileSync("logs/" + name), // want path-traversal
    host: async (_parent, args) => exec("host " + args.name), // want command-injection
  },
  Mutation: {
    async remove(root, { input }, { user }) {
      exec("rm " + input.file); // want command-injection
    },
  },
};

new GraphQLObjectType({
  name: "Query",
  fields: { page: { args: { name: {} }, resolve: (source, { name }) => readFileSync(name) } }, // want path-traversal
});

export default {
  async fetch(request, env) {
    const url = new URL(request.url);
    return env.DB.prepare(`SELECT * FROM t WHERE id = ${url.searchParams.get("id")}`).all(); // want sql-injection
  },
};
