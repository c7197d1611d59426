library: llm
language: python
types:
  openai.OpenAI: ["openai.{AsyncOpenAI,AzureOpenAI,AsyncAzureOpenAI}", "groq.{,Async}Groq"]
  anthropic.Anthropic: [anthropic.AsyncAnthropic]
  langchain_core: [langchain, langchain_community]
  langchain_core.Model: ["langchain_{openai,anthropic,ollama,google_genai,groq}.{,Azure}Chat*", langchain_core.chat_models.init_chat_model]
sinks:
  - {call: "langchain_experimental.{utilities,utilities.python,tools}.Python{REPL,REPLTool,AstREPLTool}.{run,invoke}", at: arg0, rule: code-injection}
  - {call: "langchain_core.document_loaders.{WebBase,RecursiveUrl,AsyncHtml,Sitemap,UnstructuredURL,SeleniumURL,PlaywrightURL}Loader", at: [arg0, "kw:web_path", "kw:web_paths", "kw:url", "kw:urls"], rule: ssrf}
  - {call: "langchain_core.document_loaders.{Text,CSV,JSON,PyPDF,PyMuPDF,Docx2txt,Directory,UnstructuredFile}Loader", at: [arg0, "kw:file_path"], rule: path-traversal}
  - {call: "langchain_core.prompts.{,Chat}PromptTemplate{,.from_template}", at: [arg0, "kw:template"], rule: template-injection, confidence: medium, when: {at: "kw:template_format", is: jinja2}}
  - {call: "langchain_core.{utilities,sql_database}.SQLDatabase{,.from_uri}.run{,_no_throw}", at: arg0, rule: sql-injection}
  - {call: langchain_core.vectorstores.FAISS.load_local, at: [arg0, "kw:folder_path"], rule: unsafe-deserialization, when: {at: "kw:allow_dangerous_deserialization", is: true}}
  - {call: "transformers.{Auto*.from_pretrained,pipeline}", at: [arg0, "kw:model", "kw:pretrained_model_name_or_path"], rule: code-injection, when: {at: "kw:trust_remote_code", is: true}}
flows:
  # Whoever writes a prompt can steer the answer.
  - {call: ["{openai.OpenAI.{chat.completions,completions,responses},openai.{chat.completions,ChatCompletion},anthropic.Anthropic.messages}.create", "litellm.{,a}completion", "ollama.{chat,generate}"], from: ["kw:messages", "kw:prompt", "kw:input", "kw:system"], as: text}
  - {call: "langchain_core.Model.{,a}invoke", from: arg0, as: text}
entries:
  - {annotation: [agents.function_tool, pydantic_ai.Agent.tool_plain, semantic_kernel.functions.kernel_function], method: TOOL, rest: text, validated: true}
  - {extends: "{langchain_core,crewai}.tools.BaseTool", methods: [_run, _arun], method: TOOL, rest: text, validated: true}
