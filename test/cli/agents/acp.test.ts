// The driver for the Agent Client Protocol, against what real agents printed and against agents that misbehave.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { mayRun } from "../../../server/src/hosts/agents/commands";
import { recording, withProgram } from "../../support/agents/recordings";
import { following, turnOf } from "../../support/agents/turns";
import { folderWith } from "../../support/scratch";

/** After each message from OrchPlan, it prints its next lines, up to one that is a request or a response. */
const playing = (lines) => `const lines = ${JSON.stringify(lines)};
require("readline").createInterface({ input: process.stdin }).on("line", (heard) => {
  require("fs").appendFileSync("heard", heard + "\\n");
  for (let line; (line = lines.shift()); ) {
    if (line === "exit") process.exit(4);
    console.log(line);
    if (/^{"jsonrpc":"2.0","id"/.test(line)) break;
  }
});`;

async function played(linesFor, more = {}) {
  const folder = folderWith();
  const result = await turnOf("acp:agent", folder, withProgram("agent", playing(linesFor(folder))), more);
  const heard = readFileSync(join(folder, "heard"), "utf8").trim().split("\n").map(JSON.parse);
  const answers = heard.flatMap(({ result }) => result?.outcome?.optionId ?? []);
  return { ...result, heard, answers, methods: heard.flatMap(({ method }) => method ?? []) };
}

const recorded = (name) => (folder) => recording(name, folder).trim().split("\n");
const line = (message) => JSON.stringify({ jsonrpc: "2.0", ...message });
const update = (update) => line({ method: "session/update", params: { sessionId: "s", update } });
const says = (text) => update({ sessionUpdate: "agent_message_chunk", content: { type: "text", text } });
const ends = (id, stopReason = "end_turn") => line({ id, result: { stopReason } });
const HELLO = line({ id: 0, result: { protocolVersion: 1 } });
const OPENING = [HELLO, line({ id: 1, result: { sessionId: "s" } })];
const OPTIONS = ["allow_always", "allow_once", "reject_once"].map((kind) => ({ kind, name: kind, optionId: kind }));
const asks = (toolCall) =>
  line({ id: "q", method: "session/request_permission", params: { sessionId: "s", toolCall, options: OPTIONS } });

describe("an agent over ACP", () => {
  it("has its outcome on a line of its own after a notice of its program", async () => {
    const { message } = await played(() => [
      ...OPENING,
      says("Warning: A call was cut off."),
      says("Outcome: done"),
      ends(2),
    ]);
    assert.equal(message, "Warning: A call was cut off.\nOutcome: done");
  });

  for (const name of ["opencode", "copilot"]) {
    it(`is followed through a turn of ${name}, which gives up at a denial, and through the next`, async () => {
      const first = await played(recorded(`${name}-work`));
      assert.deepEqual([first.ending, first.message], [{ kind: "answered" }, "I wrote it.\nOutcome: done"]);
      assert.deepEqual(
        first.answers.map((answer) => answer.includes("reject")),
        [false, false, true],
      );
      assert.deepEqual(
        first.activities.filter((each) => /greeting|check/.test(each) && !each.startsWith("says")),
        ["edits: greeting.txt", "runs: node check.js more"],
      );
      assert.match(JSON.stringify(first.heard.at(-1)), /That was denied.*outside your folder/);

      const second = await played(recorded(`${name}-again`), following(first));
      assert.deepEqual(second.methods, ["initialize", "session/load", "session/prompt"]);
      assert.deepEqual([second.activities, second.usage.inputTokens], [["says: Still done."], 700]);
    });
  }

  it("is heard past broken lines and unknown updates", async () => {
    const noise = [
      "Welcome!",
      '{"jsonrpc": "2',
      update({ sessionUpdate: "new" }),
      line({ method: "_own" }),
      update(null),
    ];
    const { message, log } = await played(() => [...OPENING, says("Outc"), ...noise, says("ome: done"), ends(2)]);
    assert.deepEqual([message, noise.every((each) => log.includes(each))], ["Outcome: done", true]);
  });

  it("gets the whole prompt again if it cannot load a session", async () => {
    const { heard } = await played(() => [...OPENING, ends(2)], following({ conversation: { id: "old" } }));
    assert.deepEqual(heard.at(-1).params, { sessionId: "s", prompt: [{ type: "text", text: "Write the greeting." }] });
  });

  it("is refused an edit by the path that an earlier update gave", async () => {
    const whyNotEdit = async (file) => (file.endsWith("ci.yml") ? "It is protected." : undefined);
    const edit = (path) => [
      update({ sessionUpdate: "tool_call", toolCallId: path, kind: "edit" }),
      update({ sessionUpdate: "tool_call_update", toolCallId: path, locations: [{ path }] }),
      asks({ toolCallId: path }),
    ];
    const lines = [...OPENING, ...edit("a.ts"), ...edit("ci.yml"), says("I need ci.yml."), ends(2)];
    const { answers, denials } = await played(() => lines, { access: { kind: "edit", commands: [], whyNotEdit } });
    assert.deepEqual([answers, denials], [["allow_once", "reject_once"], [{ kind: "edit", text: "ci.yml" }]]);
  });

  const error = (id, code, message) => line({ id, error: { code, message } });
  const endings = {
    "needs a login": [[HELLO, error(1, -32000, "Authentication required")], "unusable", /no login/],
    "is at its limit": [[...OPENING, error(2, -32603, "Rate limit reached")], "limited", /Rate limit/],
    "speaks another version": [[line({ id: 0, result: { protocolVersion: 9 } })], "unusable", /speaks version 9/],
    "ends before it greets": [["Unknown flag", "exit"], "unusable", /status 4 \("Unknown flag"\)/],
    "ends in its turn": [[...OPENING, "exit"], "failed", /status 4 in the middle/],
    "runs out of tokens": [[...OPENING, ends(2, "max_tokens")], "failed", /max_tokens/],
  };
  for (const [what, [lines, kind, text]] of Object.entries(endings)) {
    it(`ends as ${kind} if it ${what}`, async () => {
      const { ending } = await played(() => lines);
      assert.equal(ending.kind, kind);
      assert.match(ending.text, text);
    });
  }

  it("is told to cancel, and then has not answered, whatever it says", async () => {
    const stop = new AbortController();
    const waiting = [says("Soon."), asks({ toolCallId: "a", kind: "read", locations: [{ path: "a" }] })];
    const more = { signal: stop.signal, onActivity: () => stop.abort() };
    const { ending, methods, conversation } = await played(() => [...OPENING, ...waiting, ends(2)], more);
    assert.deepEqual([ending.kind, methods.at(-1), conversation.id], ["cancelled", "session/cancel", "s"]);
  });
});

describe("the commands that an agent may run when it asks", () => {
  const allows = (command) => mayRun(command, ["npm test && npm run lint", "test $(cat n) = 2"], folderWith());

  it("are the allowed ones, their parts with more arguments, and git's reading commands", () => {
    const commands = [
      "npm test",
      "npm run lint -- 'a b' --fix 2>&1",
      "test $(cat n) = 2",
      "cd src && git diff HEAD~1; npm test",
    ];
    assert.deepEqual(
      commands.filter((command) => !allows(command)),
      [],
    );
  });

  it("are nothing that merely begins like them", () => {
    const tails = [
      "s",
      "; touch x",
      " & touch x",
      "\ntouch x",
      " | sh",
      " > x",
      " $(touch x)",
      " `touch x`",
      ' "$(touch x)"',
      " 'a",
      " \\; x",
    ];
    const commands = [
      ...tails.map((tail) => `npm test${tail}`),
      "",
      "git push",
      "git log --out''put=x",
      "cd .. && npm test",
      "cd ~",
      "X=1 npm test",
    ];
    assert.deepEqual(commands.filter(allows), []);
  });
});
