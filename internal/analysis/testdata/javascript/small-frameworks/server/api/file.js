import { readFile } from "node:fs/promises";

export default defineEventHandler(async (event) => {
  await proxyRequest(event, getQuery(event).target); // want ssrf
  return readFile("data/" + event.context.params.name); // want path-traversal
});
