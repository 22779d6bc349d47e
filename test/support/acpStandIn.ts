// A scripted agent that streams what it does and what that costs, as a real one does. It speaks the Agent Client Protocol.
import { join } from "node:path";
import { folderWith } from "./scratch";

const PROGRAM = String.raw`
import fs from "node:fs";
import { dirname } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as pause } from "node:timers/promises";

const id = process.env.ORCHPLAN_TASK;
const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));
const update = (update) => send({ method: "session/update", params: { sessionId: id, update } });
let calls = 0;

function call(kind, subject) {
  update({ sessionUpdate: "tool_call", toolCallId: String(++calls), title: kind, kind, status: "completed", ...subject });
  update({ sessionUpdate: "usage_update", used: 0, size: 1, cost: { amount: calls * 0.04, currency: "USD" } });
}
const read = (path) => call("read", { locations: [{ path }] });
const run = (command) => call("execute", { rawInput: { command } });
function write(path, text) {
  fs.mkdirSync(dirname(path), { recursive: true });
  fs.writeFileSync(path, text);
  call("edit", { locations: [{ path }] });
}

for await (const line of createInterface(process.stdin)) {
  const { id: request, method, params } = JSON.parse(line);
  if (method === "initialize") send({ id: request, result: { protocolVersion: 1 } });
  if (method === "session/new") send({ id: request, result: { sessionId: id } });
  if (method !== "session/prompt") continue;
  update({ sessionUpdate: "agent_message_chunk", content: { type: "text", text: await play(params.prompt[0].text) } });
  send({ id: request, result: { stopReason: "end_turn" } });
}
`;

/**
 * Gives the value of `--agent`. `script` is the body of an async function that returns the last message. It has the
 * task's `id`, the `prompt`, `read(path)`, `write(path, text)`, `run(command)`, `pause(ms)` and `fs`.
 */
export function acpStandIn(script: string) {
  const folder = folderWith({ "agent.mjs": `${PROGRAM}\nasync function play(prompt) {\n${script}\n}\n` });
  return `acp:"${process.execPath}" "${join(folder, "agent.mjs")}"`;
}
