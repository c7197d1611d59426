library: llm
language: javascript
imports:
  anthropic: ["@anthropic-ai/sdk"]
  langchain: ["@langchain/core/tools", langchain, langchain/tools, "@openai/agents"]
  langchain.web: ["@langchain/community/document_loaders/web/cheerio", "@langchain/community/document_loaders/web/puppeteer", "@langchain/community/document_loaders/web/playwright"]
types:
  openai: ["openai.{OpenAI,AzureOpenAI}", groq-sdk]
  anthropic: [anthropic.Anthropic]
sinks:
  - {call: "langchain.web.*WebBaseLoader", at: arg0, rule: ssrf}
flows:
  # Whoever writes a prompt can steer the answer.
  - {call: ["{openai.{chat.completions,completions,responses},anthropic.messages}.create", "ai.{generateText,generateObject,streamText}"], from: [arg0.messages, arg0.prompt, arg0.input, arg0.system], as: text}
entries:
  - {call: [ai.tool, langchain.tool, "langchain.Dynamic{,Structured}Tool"], path: [arg0.name, arg1.name], handlers: [arg0, arg0.execute, arg0.func], params: text, schema: [arg0.inputSchema, arg0.parameters, arg0.schema, arg1.schema], method: TOOL}
