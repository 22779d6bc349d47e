// The real Claude Code, on a scratch home, talking to a stand-in for the API on this machine.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { cached } from "../../../scripts/programs.mjs";
import { KNOWN_CLAUDE_VERSION } from "../../../server/src/audit/shell/claudeCommand";
import { offline } from "./offline";

/** Its makers' package for this platform. It is large, so it is kept in the cache and is no dependency. */
export function installClaude() {
  const name = `@anthropic-ai/claude-code-${process.platform}-${process.arch}`;
  const folder = cached(`claude-code-${KNOWN_CLAUDE_VERSION}`, (prefix) =>
    execFileSync(
      "npm",
      ["install", "--prefix", prefix, "--ignore-scripts", "--no-audit", `${name}@${KNOWN_CLAUDE_VERSION}`],
      {
        stdio: "ignore",
      },
    ),
  );
  return join(folder, "node_modules", name, "claude");
}

/** A streamed answer in which the model calls one tool. */
function toolCall({ name, input }) {
  const usage = { input_tokens: 1, output_tokens: 1 };
  return [
    { type: "message_start", message: { id: "m", type: "message", role: "assistant", model: "m", content: [], usage } },
    { type: "content_block_start", index: 0, content_block: { type: "tool_use", id: "t", name, input: {} } },
    { type: "content_block_delta", index: 0, delta: { type: "input_json_delta", partial_json: JSON.stringify(input) } },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: "tool_use" }, usage },
    { type: "message_stop" },
  ]
    .map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`)
    .join("");
}

/** Runs Claude until its first request, which `call` answers if it is given. Any other request gets an error. */
export async function runClaude(args, { home, cwd = home, call = undefined }) {
  const requests = [];
  const api = createServer(async (request, response) => {
    const isFirst = request.url.startsWith("/v1/messages?") && requests.push(await json(request)) === 1;
    if (isFirst && call) response.writeHead(200, { "content-type": "text/event-stream" }).end(toolCall(call));
    else response.writeHead(400).end('{"type":"error","error":{"type":"invalid_request_error","message":"The end."}}');
  }).listen(0, "127.0.0.1");
  await once(api, "listening");
  const env = {
    ...(await offline()),
    HOME: home,
    PATH: "/usr/bin:/bin",
    ANTHROPIC_API_KEY: "scratch",
    ANTHROPIC_BASE_URL: `http://127.0.0.1:${api.address().port}`,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
  };
  const claude = spawn(installClaude(), args, { env, cwd, stdio: ["ignore", "pipe", "pipe"] });
  let output = "";
  for (const stream of [claude.stdout, claude.stderr]) stream.on("data", (chunk) => (output += chunk));
  await once(claude, "close");
  api.close();
  return { output, request: requests[0] };
}
