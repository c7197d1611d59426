import { execSync } from "child_process";
import { readFileSync } from "fs";
import Anthropic from "@anthropic-ai/sdk";
import { DynamicStructuredTool, tool as chainTool } from "@langchain/core/tools";
import { CheerioWebBaseLoader } from "@langchain/community/document_loaders/web/cheerio";
import { generateText, tool } from "ai";
import express from "express";
import OpenAI from "openai";
import { z } from "zod";

export const tail = tool({
  inputSchema: z.object({ file: z.string(), lines: z.number() }),
  execute: async ({ file, lines }) => {
    execSync(`tail -n ${lines} app.log`);
    return readFileSync(file); // want path-traversal
  },
});
export const grep = chainTool(async ({ word }) => execSync(`grep ${word} notes`), { schema: z.object({ word: z.string() }) }); // want command-injection
export const dig = new DynamicStructuredTool({ name: "dig", func: async ({ host }) => execSync(`dig ${host}`) }); // want command-injection

const openai = new OpenAI();
express().post("/ask", async (req, res) => {
  const answer = await openai.chat.completions.create({ messages: [{ role: "user", content: req.body.question }] });
  eval(answer.choices[0].message.content); // want code-injection
  const reply = await new Anthropic().messages.create({ messages: [{ role: "user", content: req.body.question }] });
  execSync(reply.content[0].text); // want command-injection
  const { text } = await generateText({ prompt: req.body.question });
  res.send(`<p>${text}</p>`); // want xss
  const fixed = await openai.chat.completions.create({ user: req.body.user, messages: [{ role: "user", content: "Greet." }] });
  res.send(`<p>${fixed.choices[0].message.content}</p>`);
  await new CheerioWebBaseLoader(req.body.url).load(); // want ssrf
});
