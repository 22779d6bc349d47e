// How each maker's API is asked, and how it streams an answer or refuses one.

/** What the model does next: it calls one tool, or says something and so ends its turn. */
export type Answer = { id: string; model: string } & ({ tool: string; input: unknown } | { text: string });

/** Every answer of the scripted model uses this many tokens. */
export const TOKENS = { input: 700, output: 30 };

const named = (events) => events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join("");
const unnamed = (events) => events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join("");

const anthropic = {
  path: /\/messages(\?|$)/,
  toolsIn: (request) => request.tools?.map(({ name }) => name),
  historyIn: (request) => request.messages,
  stream({ id, model, tool, input, text }) {
    const usage = { input_tokens: TOKENS.input, output_tokens: TOKENS.output };
    const [block, delta] = tool
      ? [
          { type: "tool_use", id, name: tool, input: {} },
          { type: "input_json_delta", partial_json: JSON.stringify(input) },
        ]
      : [
          { type: "text", text: "" },
          { type: "text_delta", text },
        ];
    return named([
      {
        type: "message_start",
        message: { id: `msg_${id}`, type: "message", role: "assistant", model, content: [], usage },
      },
      { type: "content_block_start", index: 0, content_block: block },
      { type: "content_block_delta", index: 0, delta },
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason: tool ? "tool_use" : "end_turn" }, usage },
      { type: "message_stop" },
    ]);
  },
  limit: (resetsAt) => ({
    body: { type: "error", error: { type: "rate_limit_error", message: "The account's limit is reached." } },
    headers: {
      "x-should-retry": "false",
      "anthropic-ratelimit-unified-status": "rejected",
      "anthropic-ratelimit-unified-representative-claim": "five_hour",
      "anthropic-ratelimit-unified-reset": resetsAt,
    },
  }),
};

const openAiLimit = (resetsAt) => ({
  body: { error: { type: "usage_limit_reached", message: "The usage limit has been reached", resets_at: resetsAt } },
});

const responses = {
  path: /\/responses$/,
  toolsIn: (request) => request.tools?.map(({ name, type }) => name ?? type),
  historyIn: (request) => request.input,
  stream({ id, tool, input, text }) {
    const message = { type: "message", id, role: "assistant", content: [{ type: "output_text", text }] };
    const call =
      typeof input === "string"
        ? { type: "custom_tool_call", call_id: id, name: tool, input }
        : { type: "function_call", call_id: id, name: tool, arguments: JSON.stringify(input) };
    const usage = {
      input_tokens: TOKENS.input,
      output_tokens: TOKENS.output,
      total_tokens: TOKENS.input + TOKENS.output,
    };
    return named([
      { type: "response.created", response: { id } },
      { type: "response.output_item.done", item: tool ? call : message },
      { type: "response.completed", response: { id, usage } },
    ]);
  },
  limit: openAiLimit,
};

const chatCompletions = {
  path: /\/chat\/completions$/,
  toolsIn: (request) => request.tools?.map((tool) => (tool.function ?? tool.custom).name),
  historyIn: (request) => request.messages,
  stream({ id, model, tool, input, text }) {
    const call = { index: 0, id, type: "function", function: { name: tool, arguments: JSON.stringify(input) } };
    const delta = { role: "assistant", ...(tool ? { tool_calls: [call] } : { content: text }) };
    const chunk = (choice) => ({
      id,
      model,
      object: "chat.completion.chunk",
      created: 0,
      choices: [{ index: 0, ...choice }],
    });
    const usage = {
      prompt_tokens: TOKENS.input,
      completion_tokens: TOKENS.output,
      total_tokens: TOKENS.input + TOKENS.output,
    };
    const last = { ...chunk({ delta: {}, finish_reason: tool ? "tool_calls" : "stop" }), usage };
    return `${unnamed([chunk({ delta }), last])}data: [DONE]\n\n`;
  },
  limit: openAiLimit,
};

const geminiAnswer = ({ tool, input, text }) => ({
  candidates: [
    {
      content: { role: "model", parts: [tool ? { functionCall: { name: tool, args: input } } : { text }] },
      finishReason: "STOP",
    },
  ],
  usageMetadata: {
    promptTokenCount: TOKENS.input,
    candidatesTokenCount: TOKENS.output,
    totalTokenCount: TOKENS.input + TOKENS.output,
  },
});

const gemini = {
  path: /:streamGenerateContent/,
  toolsIn: (request) =>
    request.tools?.flatMap(({ functionDeclarations = [] }) => functionDeclarations.map(({ name }) => name)),
  historyIn: (request) => request.contents,
  stream: (answer) => unnamed([geminiAnswer(answer)]),
  limit() {
    const quota = {
      "@type": "type.googleapis.com/google.rpc.QuotaFailure",
      violations: [{ quotaId: "RequestsPerDay" }],
    };
    return {
      body: { error: { code: 429, status: "RESOURCE_EXHAUSTED", message: "The quota is used up.", details: [quota] } },
    };
  },
};

export const APIS = [anthropic, responses, chatCompletions, gemini];

/** Gemini asks a small model which model to use, and who speaks next. One object answers both. */
export const GEMINI_ASIDE = geminiAnswer({
  text: JSON.stringify({ complexity_score: 1, complexity_reasoning: "-", reasoning: "-", next_speaker: "user" }),
});
