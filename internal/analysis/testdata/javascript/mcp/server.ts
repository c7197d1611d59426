import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { CallToolRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { execFileSync, execSync } from "child_process";
import { z } from "zod";

const tools = new McpServer({ name: "tools", version: "1" });
tools.tool("log", { branch: z.string() }, async ({ branch }) => {
  execSync(`git log ${branch}`); // want command-injection
  execFileSync("git", ["log", "--", branch]);
});
tools.registerTool("wait", { inputSchema: { seconds: z.number().min(1), note: z.string() } }, async (input) => {
  execSync(`sleep ${input.seconds}`);
  execSync(`echo ${input.note}`); // want command-injection
});

new Server({ name: "raw", version: "1" }).setRequestHandler(CallToolRequestSchema, async (request) => {
  const { name, arguments: input } = request.params;
  if (name === "ping") execSync("ping " + (input as { host: string }).host); // want command-injection
});
