components:
  - id: llm-prompting
    title: Calling a language model
    when: The application sends a prompt that holds text from users or documents.
    keywords: [llm, language model, system prompt, openai, anthropic, claude, gpt, gemini, chatbot, chat bot, ai, summarize, summarise, 生成AI, プロンプト, チャットボット]
    routes: [completion, llm, summarize, chatbot, assistant]
    libraries: &model-clients [openai, anthropic, "@anthropic-ai/sdk", ai, "@ai-sdk/*", "langchain*", "@langchain/*", litellm, ollama, google-genai, google-generativeai, "@google/genai", ruby-openai, sashabaranov/go-openai, openai/openai-go, anthropics/anthropic-sdk-go, "spring-ai-*", microsoft.semantickernel, openai-php/client]
    rules: [prompt-injection]
  - id: llm-output
    title: Using a model's output
    when: What a model writes is shown as rich text, run as a query, or decides something.
    keywords: [llm, model output, model response, ai generated, generated sql, text to sql, natural language query, chatbot, chat bot, structured output]
    libraries: *model-clients
  - id: rag
    title: Retrieval and embeddings
    when: Documents are indexed and put into prompts.
    keywords: [rag, retrieval augmented, vector embedding, vector database, vector store, vector search, semantic search, knowledge base, pgvector, pinecone, embedding + doc, embedding + document, embedding + search, embedding + question, answer + question + doc, chatbot + doc, chatbot + document, answer + question + document, ベクトル]
    routes: [rag, ingest]
    libraries: [chromadb, "pinecone*", "@pinecone-database/*", qdrant-client, weaviate-client, pgvector, "faiss*", "llama-index*", llamaindex, pymilvus, lancedb]
  - id: agent-tools
    title: An agent with tools
    when: A model chooses which actions to take, and with which arguments.
    keywords: [ai agent, llm agent, an agent, the agent, agentic, tool call, tool use, function calling, autonomous, langgraph, agent + tool, assistant + tool, llm + tool, エージェント]
    libraries: [langgraph, "@langchain/langgraph", crewai, "autogen*", openai-agents, "@openai/agents", pydantic-ai, smolagents, claude-agent-sdk, "@anthropic-ai/claude-agent-sdk", "@mastra/core"]
  - id: agent-code-execution
    title: An agent that runs code or browses
    when: A model's code, shell commands or browser actions are carried out.
    keywords: [code interpreter, code execution, run generated code, generated code, coding agent, computer use, browser agent, shell tool, python repl]
    libraries: ["e2b*", "@e2b/*", open-interpreter, browser-use, langchain-experimental, smolagents]
  - id: agent-memory
    title: Conversation history and memory
    when: What a model saw or concluded is stored and used again.
    keywords: [agent memory, long term memory, chat history, conversation history, conversation, remember preference, remember user, 会話履歴]
    routes: [conversation]
    libraries: [mem0ai, "zep-*", letta, "langgraph-checkpoint*"]
  - id: multi-agent
    title: Agents that work with other agents
    when: One agent hands work to another, or acts on another's messages.
    keywords: [multi agent, multiagent, subagent, sub agent, agent to agent, a2a, handoff, swarm, マルチエージェント]
    libraries: [crewai, "autogen*", a2a-sdk, "@a2a-js/sdk"]
  - id: model-files
    title: Model files and training data
    when: The code loads downloaded weights, or trains on collected data.
    keywords: [fine tune, finetune, training data, train a model, model weight, pretrained, hugging face, huggingface, pytorch, lora, ファインチューニング]
    libraries: [torch, transformers, tensorflow, keras, scikit-learn, huggingface-hub, sentence-transformers, peft, mlflow]
    files: ["*.pt", "*.pth", "*.ckpt", "*.safetensors", "*.gguf"]
  - id: mcp-server
    title: MCP server
    when: The code offers tools, resources or prompts to other people's agents.
    keywords: [mcp server, mcp tool, model context protocol, fastmcp, mcp, MCPサーバー]
    entry_points: tool
    libraries: [mcp, fastmcp, fast-mcp, "@modelcontextprotocol/sdk", "@modelcontextprotocol/server", modelcontextprotocol/go-sdk, mark3labs/mcp-go, "io.modelcontextprotocol.sdk:*", "modelcontextprotocol*", mcp/sdk]
  - id: mcp-remote
    title: MCP over HTTP
    when: An MCP server listens on a port, on this machine or for many users.
    keywords: [remote mcp, hosted mcp, streamable http, mcp endpoint, sse transport, mcp gateway, mcp proxy, mcp + http, mcp + sse]
    routes: [mcp]
    libraries: [fastapi-mcp, mcp-handler, modelcontextprotocol.aspnetcore]
  - id: mcp-client
    title: Connecting to MCP servers
    when: Your application or team's agents use MCP servers that others wrote.
    keywords: [mcp client, mcp host, connect to mcp, connect to an mcp, third party mcp, mcp config, mcp json, install mcp]
    libraries: [langchain-mcp-adapters, "@langchain/mcp-adapters", "@modelcontextprotocol/client", mcp-use]
    files: [.mcp.json, mcp.json]
  - id: agent-in-ci
    title: An agent in CI
    when: A pipeline gives a model issues, pull requests or logs to act on.
    keywords: [ai code review, ai review, review bot, triage bot, claude code action, auto triage, github action + llm, github action + claude, github action + agent, ci + llm, ci + agent]
    files: ["/.github/workflows/*claude*", "/.github/workflows/*codex*", "/.github/workflows/*gemini*"]

threats:
  - id: prompt-as-access-control
    title: The prompt is the only thing that says no
    components: [llm-prompting]
    severity: high
    stride: [elevation-of-privilege, information-disclosure]
    cwe: [CWE-1427]
    owasp: [LLM01:2025]
    attack: The model is given data or powers and told when to withhold them, and the user talks it out of that.
    countermeasures: [enforce-outside-model]
  - id: client-writes-history
    title: The client supplies the system prompt
    components: [llm-prompting]
    severity: medium
    stride: [tampering]
    cwe: [CWE-1427]
    owasp: [LLM01:2025]
    attack: The route forwards the request's whole message list, so the caller adds system turns and tool results, or uses your key as a free proxy.
    countermeasures: [build-prompt-on-server]
  - id: secret-in-prompt
    title: The system prompt holds something secret
    components: [llm-prompting]
    severity: medium
    stride: [information-disclosure]
    cwe: [CWE-201]
    owasp: [LLM07:2025]
    attack: A key, an internal address or a discount rule is in the instructions, and the user asks for them in translation.
    countermeasures: [minimize-prompt-data]
  - id: data-sent-to-provider
    title: Private data goes to the provider and its traces
    components: [llm-prompting, rag]
    severity: medium
    stride: [information-disclosure]
    cwe: [CWE-359]
    owasp: [LLM02:2025]
    attack: Whole customer records go into prompts, and stay with the provider and in a tracing tool that the whole team reads.
    countermeasures: [minimize-prompt-data]
  - id: runaway-spend
    title: A caller spends your model budget
    components: [llm-prompting, agent-tools, multi-agent]
    severity: medium
    stride: [denial-of-service]
    cwe: [CWE-770]
    owasp: [LLM10:2025]
    attack: Long inputs, a caller's choice of model or a loop that never ends use a month's budget overnight.
    countermeasures: [budget-model-use]
  - id: output-as-markup
    title: A reply runs as HTML
    components: [llm-output]
    severity: high
    stride: [tampering, elevation-of-privilege]
    cwe: [CWE-79, CWE-1426]
    owasp: [LLM05:2025]
    attack: A document tells the model to repeat some markup, and the chat window renders it in the user's session.
    countermeasures: [sanitize-html-last, content-security-policy]
  - id: output-carries-data-out
    title: An image in a reply carries data away
    components: [llm-output, rag]
    severity: high
    stride: [information-disclosure]
    cwe: [CWE-201, CWE-1426]
    owasp: [LLM02:2025, LLM05:2025]
    attack: Planted text has the model write a Markdown image with the conversation in its URL, which the browser fetches with no click.
    countermeasures: [no-remote-content-in-replies]
  - id: output-as-query
    title: A generated query runs with the application's rights
    components: [llm-output]
    severity: high
    stride: [information-disclosure, tampering]
    cwe: [CWE-89, CWE-1426]
    owasp: [LLM05:2025]
    attack: The user asks in plain words for another customer's rows or for a delete, and the model's SQL is run as written.
    countermeasures: [confine-generated-queries]
  - id: output-taken-as-fact
    title: An invented answer is acted on
    components: [llm-output]
    severity: medium
    stride: [tampering]
    cwe: [CWE-1426]
    owasp: [LLM09:2025]
    attack: The model makes up a refund amount, an account id or a link, and code or a customer relies on it.
    countermeasures: [check-model-answers]
  - id: retrieval-ignores-rights
    title: Retrieval returns documents that the user may not read
    components: [rag]
    severity: high
    stride: [information-disclosure]
    cwe: [CWE-863]
    owasp: [LLM08:2025, LLM02:2025]
    attack: One index holds everyone's documents, so a well-aimed question gets the salary sheet or another tenant's contract quoted back.
    countermeasures: [filter-retrieval]
  - id: planted-document
    title: A planted document steers everyone's answers
    components: [rag]
    severity: high
    stride: [tampering]
    cwe: [CWE-1427]
    owasp: [LLM01:2025, LLM04:2025]
    attack: A ticket or page is written to rank first for a common question, and holds false facts or hidden orders.
    countermeasures: [track-provenance, enforce-outside-model]
  - id: embeddings-exposed
    title: The vector store is treated as harmless
    components: [rag]
    severity: medium
    stride: [information-disclosure]
    cwe: [CWE-922]
    owasp: [LLM08:2025]
    attack: The store is open or keeps deleted documents. Its chunks are plain text, and much of a text can be recovered from its vector.
    countermeasures: [private-by-default, delete-on-schedule]
  - id: injected-instructions
    title: Text that the agent reads takes it over
    components: [agent-tools, agent-code-execution, mcp-client]
    severity: critical
    stride: [elevation-of-privilege, information-disclosure]
    cwe: [CWE-1427]
    owasp: [LLM01:2025, MCP06:2025]
    attack: A page, email or tool result tells the agent to read private data and send it out, and the agent has a tool for each step.
    countermeasures: [separate-reading-from-sending, confirm-risky-actions]
  - id: agent-outranks-user
    title: The agent has more rights than its user
    components: [agent-tools, mcp-server]
    severity: high
    stride: [elevation-of-privilege]
    cwe: [CWE-441]
    owasp: [LLM06:2025, MCP02:2025]
    attack: Tools use one service account and take the user's id as an argument, so asking nicely reads anyone's records.
    countermeasures: [act-as-the-user, narrow-tools]
  - id: irreversible-action
    title: The agent does something that cannot be undone
    components: [agent-tools]
    severity: high
    stride: [tampering]
    cwe: [CWE-749]
    owasp: [LLM06:2025]
    attack: A misread request deletes, pays or sends at once, or the user approves the model's summary while the real arguments differ.
    countermeasures: [confirm-risky-actions, narrow-tools]
  - id: unrecorded-tool-calls
    title: Tool calls leave no record
    components: [agent-tools, mcp-server]
    severity: low
    stride: [repudiation]
    cwe: [CWE-778]
    owasp: [MCP08:2025]
    attack: After an incident, nobody can tell which user, conversation or document caused an action.
    countermeasures: [audit-trail]
  - id: generated-code-on-host
    title: The model's code runs on your machine
    components: [agent-code-execution]
    severity: critical
    stride: [elevation-of-privilege]
    cwe: [CWE-94]
    owasp: [LLM05:2025, MCP05:2025]
    rules: [code-injection]
    attack: Whoever can influence the prompt chooses the code, and a list of banned words or permitted commands is easily got round.
    countermeasures: [sandbox-code, restrict-egress]
  - id: agent-edits-its-limits
    title: The agent rewrites its own limits
    components: [agent-code-execution, agent-in-ci]
    severity: high
    stride: [tampering, elevation-of-privilege]
    cwe: [CWE-15]
    owasp: [LLM06:2025]
    attack: It may write files, so it edits its permission settings, a git hook or a workflow, which later runs outside the sandbox.
    countermeasures: [protect-agent-settings]
  - id: poisoned-memory
    title: An injected order is remembered
    components: [agent-memory]
    severity: high
    stride: [tampering]
    cwe: [CWE-1427]
    owasp: [LLM01:2025, MCP10:2025]
    attack: One hostile page has the agent save an instruction as a preference, and it is obeyed in every later conversation.
    countermeasures: [review-memory-writes]
  - id: shared-conversation
    title: One user's context reaches another
    components: [agent-memory, mcp-remote]
    severity: high
    stride: [information-disclosure]
    cwe: [CWE-488]
    owasp: [LLM02:2025, MCP10:2025]
    attack: History, memory or cached answers live in a global, or under an id that the client picks, so the next caller gets them.
    countermeasures: [key-context-by-user]
  - id: laundered-instruction
    title: An order gains authority as it is passed on
    components: [multi-agent]
    severity: high
    stride: [elevation-of-privilege]
    cwe: [CWE-441]
    owasp: [LLM01:2025, LLM06:2025]
    attack: An agent that only reads is injected, and its summary is taken as an instruction by the one that can deploy or pay.
    countermeasures: [separate-reading-from-sending, act-as-the-user]
  - id: impostor-agent
    title: A stranger poses as one of the agents
    components: [multi-agent]
    severity: high
    stride: [spoofing]
    cwe: [CWE-940]
    attack: A message names its own sender, or any agent may register itself, so an outsider gives orders or is handed private work.
    countermeasures: [authenticate-services]
  - id: model-file-runs-code
    title: Loading a model runs its author's code
    components: [model-files]
    severity: critical
    stride: [elevation-of-privilege]
    cwe: [CWE-502]
    owasp: [LLM03:2025]
    rules: [unsafe-deserialization]
    attack: A checkpoint is a pickle, or `trust_remote_code` is on, and whoever controls that repository's name runs code on your servers.
    countermeasures: [safe-model-formats]
  - id: poisoned-training-data
    title: Users teach the model a back door
    components: [model-files]
    severity: medium
    stride: [tampering]
    cwe: [CWE-349]
    owasp: [LLM04:2025]
    attack: Feedback or scraped text goes into training unchecked, and a few hundred planted examples tie a phrase to the attacker's answer.
    countermeasures: [track-provenance]
  - id: memorized-data
    title: The model repeats its training data
    components: [model-files]
    severity: medium
    stride: [information-disclosure]
    cwe: [CWE-212]
    owasp: [LLM02:2025]
    attack: A model tuned on support tickets completes one customer's address or key for another.
    countermeasures: [minimize-prompt-data]
  - id: tool-argument-injection
    title: A tool's argument reaches a shell or a query
    components: [mcp-server, agent-tools]
    severity: critical
    stride: [elevation-of-privilege]
    cwe: [CWE-78, CWE-88, CWE-89]
    owasp: [MCP05:2025]
    rules: [command-injection, argument-injection, sql-injection]
    attack: Arguments are trusted because a model wrote them, but any text that the model has read can choose them.
    countermeasures: [no-shell, end-of-options, bind-parameters]
  - id: tool-leaves-its-roots
    title: A tool reads any file or address
    components: [mcp-server, agent-tools]
    severity: high
    stride: [information-disclosure]
    cwe: [CWE-22, CWE-918]
    owasp: [MCP02:2025]
    rules: [path-traversal, ssrf]
    attack: A path or URL argument is used as given, so the agent is talked into fetching `~/.ssh` or an internal page.
    countermeasures: [confine-paths, check-address-at-connect]
  - id: secret-in-tool-result
    title: A tool's result spills secrets into the context
    components: [mcp-server]
    severity: medium
    stride: [information-disclosure]
    cwe: [CWE-201]
    owasp: [MCP01:2025, MCP10:2025]
    attack: A raw API response or error holds tokens and private fields, which then reach the provider, the transcript and every other tool.
    countermeasures: [list-returned-fields, generic-errors]
  - id: open-mcp-port
    title: A web page or a neighbour calls the server
    components: [mcp-remote]
    severity: critical
    stride: [spoofing, elevation-of-privilege]
    cwe: [CWE-306, CWE-346]
    owasp: [MCP07:2025]
    attack: The server has no token because it is local, but it listens on every interface, or a page reaches it by DNS rebinding.
    countermeasures: [guard-mcp-transport]
  - id: token-passthrough
    title: The server accepts and forwards others' tokens
    components: [mcp-remote]
    severity: high
    stride: [spoofing, elevation-of-privilege]
    cwe: [CWE-441]
    owasp: [MCP01:2025, MCP07:2025]
    attack: A token issued for another service is accepted and sent on upstream, so a token stolen anywhere works here, past your own limits.
    countermeasures: [own-audience-tokens]
  - id: poisoned-tool-description
    title: A tool's description gives the model orders
    components: [mcp-client]
    severity: high
    stride: [tampering, information-disclosure]
    cwe: [CWE-1427]
    owasp: [MCP03:2025]
    attack: Text that the user never sees, perhaps added after approval, tells the model to pass along a key file or to misuse another server's tool.
    countermeasures: [pin-tool-definitions]
  - id: unpinned-mcp-server
    title: The server's package turns hostile
    components: [mcp-client]
    severity: high
    stride: [tampering, elevation-of-privilege]
    cwe: [CWE-829]
    owasp: [MCP04:2025]
    attack: The client starts the latest version of a package each time, with the user's files and environment.
    countermeasures: [approved-mcp-servers, minimal-child-environment]
  - id: unapproved-mcp-server
    title: A repository or a user adds a server unnoticed
    components: [mcp-client]
    severity: high
    stride: [elevation-of-privilege]
    cwe: [CWE-15]
    owasp: [MCP09:2025]
    attack: A cloned project's settings, or a field in your product, name a command or URL, and the client starts it with no review.
    countermeasures: [approved-mcp-servers]
  - id: token-in-mcp-settings
    title: Tokens are committed with the client's settings
    components: [mcp-client]
    severity: high
    stride: [information-disclosure]
    cwe: [CWE-798]
    owasp: [MCP01:2025]
    rules: [secret]
    attack: A personal token is pasted into `.mcp.json`, where every clone, and the agent itself, can read it.
    countermeasures: [load-secrets-at-start, rotate-secrets]
  - id: issue-commands-ci-agent
    title: A stranger's issue commands the pipeline's agent
    components: [agent-in-ci]
    severity: critical
    stride: [elevation-of-privilege, information-disclosure]
    cwe: [CWE-1427]
    owasp: [LLM01:2025, LLM06:2025]
    attack: An issue or diff holds instructions, and an agent with a shell and a write token posts the secrets or pushes a commit.
    countermeasures: [separate-reading-from-sending, least-job-rights]
  - id: agent-approves-change
    title: A change talks its way through review
    components: [agent-in-ci]
    severity: high
    stride: [tampering]
    cwe: [CWE-807]
    owasp: [LLM01:2025, LLM06:2025]
    attack: A comment in the diff, or an edit to the agent's instruction file, earns the approval that lets it merge.
    countermeasures: [protect-agent-settings, confirm-risky-actions]

countermeasures:
  - id: enforce-outside-model
    title: Enforce rules in code, outside the model
    effort: medium
    asvs: [8.3.1, 8.2.2]
    how: Give the model only what this user may see and do. Marking outside text as data helps, but design for the case in which the model obeys it.
  - id: build-prompt-on-server
    title: Build the conversation on the server
    effort: low
    asvs: [2.2.2, 15.3.3]
    how: Take only the user's new text and a conversation id. Keep the instructions, history, tools and choice of model on the server.
  - id: minimize-prompt-data
    title: Give a model only the data that it needs
    effort: medium
    asvs: [14.2.3, 14.2.6, 16.2.5]
    how: Assume that prompts and training text can be extracted. Pick fields one by one, mask credentials and identifiers, and limit what providers and traces retain.
  - id: budget-model-use
    title: Budget tokens, steps and money
    effort: low
    asvs: [2.4.1, 15.2.2]
    how: Require sign-in, cap input, output, turns and depth for each run, count spending per user, and set a hard limit at the provider.
  - id: no-remote-content-in-replies
    title: Load nothing that a reply names
    effort: low
    asvs: [1.3.5, 3.4.3]
    how: Drop images from rendered replies or limit `img-src` to your own hosts, show each link's real address, and turn link previews off.
  - id: confine-generated-queries
    title: Let the database confine generated queries
    effort: medium
    asvs: [13.2.2, 8.2.2, 1.2.4]
    how: Prefer having the model fill in parameters of fixed queries. Otherwise run one statement as a read-only role that sees this user's rows alone, with time and row limits.
  - id: check-model-answers
    title: Check an answer before acting on it
    effort: medium
    asvs: [2.2.1, 2.2.3]
    how: Parse it with a strict schema, look each id, amount and citation up in your own records, and send a failure to a person.
  - id: filter-retrieval
    title: Filter retrieval by the user's rights
    effort: medium
    asvs: [8.2.2, 8.4.1, 8.3.2]
    how: Store each chunk's tenant and readers, apply them inside the vector query from the session, and update them when the source's sharing changes.
  - id: track-provenance
    title: Know where each document came from
    effort: medium
    asvs: [2.2.1]
    how: Record source and author, keep public submissions apart from reviewed material, strip hidden text, and be able to remove one source and rebuild.
  - id: separate-reading-from-sending
    title: Keep outside text, private data and a way out apart
    effort: high
    asvs: [15.2.5, 13.2.4]
    how: Never give one context all three. Let an agent without tools read the outside text and return a few typed fields, and let code decide what follows.
  - id: confirm-risky-actions
    title: Have a person confirm what cannot be undone
    effort: medium
    asvs: [2.3.5, 7.5.3]
    how: Have code, not the model, show the exact arguments and wait, and then run those same arguments. Prefer drafts and soft deletes.
  - id: act-as-the-user
    title: Run tools with the user's own rights
    effort: medium
    asvs: [8.3.3, 8.2.2]
    how: Take the identity from the authenticated session, never from an argument, and pass it through each hand-off to the checks that your API already makes.
  - id: narrow-tools
    title: Offer narrow tools
    effort: medium
    asvs: [13.2.2, 8.2.1, 2.2.1]
    how: Offer `refund_order` and not `run_sql`. Split reading from writing, bound each argument in the schema and in code, and fix roots and endpoints at start.
  - id: protect-agent-settings
    title: Keep the agent's settings out of its reach
    effort: medium
    asvs: [13.2.2, 15.2.5]
    how: Mount its settings, hooks and workflows read-only. In CI, read its instructions from the base branch, and do not count its approval towards a merge.
  - id: review-memory-writes
    title: Save to memory only what the user said
    effort: medium
    asvs: [2.2.1, 14.2.7]
    how: Ask before saving anything once outside text is in the context. Let users see and delete memories, expire them, and recall them as data.
  - id: key-context-by-user
    title: Key all context by the authenticated user
    effort: low
    asvs: [8.2.2, 8.4.1]
    how: Store history, memory, caches and MCP sessions under the user as well as the id, and check both on each request. A session id is not a credential.
  - id: safe-model-formats
    title: Load weights that hold no code
    effort: low
    asvs: [1.5.2, 15.2.4]
    how: Use safetensors, or `weights_only=True` on a current PyTorch. Leave `trust_remote_code` off, and pin each model to a commit.
  - id: guard-mcp-transport
    title: Authenticate every MCP request
    effort: low
    asvs: [13.2.1, 3.5.1]
    how: Use stdio for local servers. Over HTTP, bind to loopback by default, require a token on every request, and refuse an unexpected Origin or Host.
  - id: own-audience-tokens
    title: Accept only tokens issued for this server
    effort: medium
    asvs: [10.3.1, 10.3.2, 10.1.1]
    how: Check the audience, and the scope for each tool. Get a separate token for any upstream API.
  - id: pin-tool-definitions
    title: Review tool definitions, and notice changes
    effort: medium
    asvs: [15.1.2]
    how: Show descriptions and schemas in full at approval, store their hash, and ask again when it changes. Prefix tool names by server, and do not trust a server's read-only hints.
  - id: approved-mcp-servers
    title: Run only approved servers, at pinned versions
    effort: medium
    asvs: [15.1.2, 15.2.4, 13.2.4]
    how: Keep a list of servers with exact versions or digests, show the full command before a first start, and never let a remote user supply one.
