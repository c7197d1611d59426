import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { exec } from "node:child_process";
import { promisify } from "node:util";
import { z } from "zod";

const run = promisify(exec);
const Log = z.object({ count: z.number().int().optional(), branch: z.string().describe("A branch") });

new McpServer({}).tool("log", Log.shape, async ({ count, branch }) => {
  await run(`git log -n ${count}`);
  await run(`git log ${branch}`); // want command-injection
});

const tools = {
  async show(input) {
    const { count, branch } = Log.extend({ all: z.boolean() }).parse(input);
    await run(`git show -n ${count}`);
    await run(`git show ${branch}`); // want command-injection
  },
};
new Server({}).setRequestHandler({}, (call) => tools[call.params.name](call.params.arguments));
