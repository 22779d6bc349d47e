// A model that does what a test tells it to, for real agents to talk to.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { join, resolve } from "node:path";
import { text as textOf } from "node:stream/consumers";
import { folderWith } from "../scratch";
import { APIS, GEMINI_ASIDE } from "./modelApis";

export type Step =
  | { say: string }
  | { write: string; text: string }
  | { read: string }
  | { run: string }
  | { tool: string; input: unknown }
  /** The request is never answered. */
  | { hang: true }
  /** These two answer every request until there is a new script. The time is in milliseconds since 1970. */
  | { limitedUntil: number }
  | { refuseKey: true };

/** Each agent has its own names for the same tools. The first that it offers is taken, or else the last. */
function callsFor(step, folder: string): [string, unknown][] {
  if (step.tool) return [[step.tool, step.input]];
  if (step.run) {
    const input = { command: step.run, description: "Run it" };
    const exec = { cmd: step.run, yield_time_ms: 30_000 };
    return [
      ["exec_command", exec],
      ["Bash", input],
      ["bash", input],
      ["run_shell_command", input],
    ];
  }
  const path = resolve(folder, step.write ?? step.read);
  if (step.read) {
    return [
      ["exec_command", { cmd: `cat '${path}'` }],
      ["Read", { file_path: path }],
      ["view", { path }],
      ["read", { filePath: path }],
      ["read_file", { file_path: path }],
    ];
  }
  const patch = `*** Begin Patch\n*** Add File: ${path}\n${step.text.trimEnd().replace(/^/gm, "+")}\n*** End Patch\n`;
  return [
    ["Write", { file_path: path, content: step.text }],
    ["create", { path, file_text: step.text }],
    ["write", { filePath: path, content: step.text }],
    ["apply_patch", patch],
    ["write_file", { file_path: path, content: step.text }],
  ];
}

/** It listens on a socket file, which `sealed.mjs` makes a port on the loopback of an agent's own network. */
export async function scriptedModel() {
  let [steps, folder] = [[], "/"];
  /** For each step that was asked for, the tools on offer and the whole conversation so far as JSON. `body` has the system prompt too. */
  const requests: { model: string; tools: string[]; history: string; body: string }[] = [];

  const server = createServer(async (incoming, response) => {
    const sendJson = (status, body, headers = {}) =>
      response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
    const body = await textOf(incoming).catch(() => "");
    const api = APIS.find(({ path }) => path.test(incoming.url));
    if (incoming.url.includes(":generateContent")) return sendJson(200, GEMINI_ASIDE);
    if (!api || body === "") return sendJson(404, {});

    const request = JSON.parse(body);
    const model = request.model ?? /models\/([^:]+)/.exec(incoming.url)[1];
    const tools = api.toolsIn(request) ?? [];
    const stream = (answer) =>
      response
        .writeHead(200, { "content-type": "text/event-stream" })
        .end(api.stream({ id: `call_${randomUUID().slice(0, 8)}`, model, ...answer }));
    // Agents ask for a title and the like on the side, with no tools.
    if (tools.length === 0) return stream({ text: "A title" });

    requests.push({ model, tools, history: JSON.stringify(api.historyIn(request)), body });
    const [step = { say: "The script has ended." }] = steps;
    if (step.limitedUntil) {
      const { body, headers } = api.limit(Math.ceil(step.limitedUntil / 1000));
      return sendJson(429, body, headers);
    }
    if (step.refuseKey) {
      const error = {
        type: "authentication_error",
        code: 401,
        status: "UNAUTHENTICATED",
        message: "The key is not valid.",
      };
      return sendJson(401, { type: "error", error }, { "x-should-retry": "false" });
    }
    steps.shift();
    if (step.hang) return;
    if (step.say !== undefined) return stream({ text: step.say });
    const calls = callsFor(step, folder);
    const [tool, input] = calls.find(([name]) => tools.includes(name)) ?? calls.at(-1);
    stream({ tool, input });
  });
  const socket = join(folderWith(), "model");
  await once(server.listen(socket).unref(), "listening");

  return {
    socket,
    requests,
    /** Replaces the steps that are left. Their paths start from `workFolder`. */
    script(newSteps: Step[], workFolder = folder) {
      [steps, folder] = [[...newSteps], workFolder];
    },
    /** The whole conversation as the model last saw it. */
    heard: () => requests.at(-1)?.history ?? "",
  };
}
