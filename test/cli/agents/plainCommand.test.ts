import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isAlive } from "../../../server/src/hosts/node/processes";
import { withProgram } from "../../support/agents/recordings";
import { turnOf } from "../../support/agents/turns";
import { eventually } from "../../support/eventually";
import { folderWith, writeFiles } from "../../support/scratch";

const turnWith = (script, more = {}, folder = folderWith()) =>
  turnOf("agent", folder, withProgram("agent", script), more);

const WAITS = `const fs = require("fs");
fs.writeFileSync("begun", "");
setInterval(() => fs.existsSync("go") && (console.log("Still here."), process.exit()), 20);`;

/** The arguments for a Node of its own that takes one turn, and prints its ending, its message and its peak memory. */
function inOwnProcess(name, folder, env) {
  const turn = { prompt: "Go.", folder, env, access: { kind: "read" }, scratch: folder, log: join(folder, "log") };
  const script = `const onProcess = async (identity) => require("fs").writeFileSync(${JSON.stringify(join(folder, "process"))}, JSON.stringify(identity));
const { agentNamed } = require(${JSON.stringify(join(__dirname, "../../../server/src/hosts/agents"))});
const before = process.resourceUsage().maxRSS;
agentNamed(${JSON.stringify(name)}).takeTurn({ ...${JSON.stringify(turn)}, onProcess }).then(({ message }) =>
  console.log(JSON.stringify({ end: message.slice(-13), grewByKilobytes: process.resourceUsage().maxRSS - before })));`;
  return ["--require", require.resolve("tsx/cjs"), "--eval", script];
}

describe("a command line as an agent", () => {
  it("gets the prompt twice over, and its standard output alone is its message", async () => {
    const script = `for (const file of [0, process.env.ORCHPLAN_BRIEF]) console.log(require("fs").readFileSync(file, "utf8"));
console.error("Outcome: blocked");`;
    const { ending, message, log } = await turnWith(script, { prompt: "Write 日本語." });
    assert.deepEqual([ending.kind, message], ["answered", "Write 日本語.\nWrite 日本語."]);
    assert.match(log, /Outcome: blocked/);
  });

  it("fails with its status and its last lines", async () => {
    const { ending, output } = await turnWith('console.error("\\x1b[31mNo credit."); process.exitCode = 3;');
    assert.deepEqual([ending, output], [{ kind: "failed", text: "ended with status 3" }, "No credit."]);
  });

  it("is ended when its time is up, or when it is cancelled", async () => {
    const [stop, folder] = [new AbortController(), folderWith()];
    const turns = [turnWith(WAITS, { timeoutMs: 100 }), turnWith(WAITS, { signal: stop.signal }, folder)];
    await eventually(() => assert.ok(existsSync(join(folder, "begun"))));
    stop.abort();
    assert.deepEqual(
      (await Promise.all(turns)).map(({ ending }) => ending.kind),
      ["timedOut", "cancelled"],
    );
  });

  it("is called off if its process cannot be recorded", async () => {
    const onProcess = () => Promise.reject(new Error("The disk is full."));
    await assert.rejects(turnWith(WAITS, { onProcess }), /disk is full/);
  });

  it("outlives a killed OrchPlan, and what it printed then reaches the log with the next turn", async () => {
    const folder = folderWith();
    const orchplan = spawn(process.execPath, inOwnProcess("agent", folder, withProgram("agent", WAITS)));
    await eventually(() => assert.ok(existsSync(join(folder, "begun"))));
    orchplan.kill("SIGKILL");
    await once(orchplan, "exit");
    const identity = JSON.parse(readFileSync(join(folder, "process"), "utf8"));
    assert.equal(isAlive(identity), true);
    writeFiles(folder, { go: "" });
    await eventually(() => assert.equal(isAlive(identity), false));
    assert.match((await turnWith("", { log: join(folder, "log") })).log, /Still here/);
  });
});

describe("200 MB of output", () => {
  const flood = (piece, last) => `const write = (text) => require("fs").writeSync(1, text);
for (let written = 0; written < 200e6; ) written += write(${piece});
write("\\n" + ${JSON.stringify(last)} + "\\n");`;
  const said = (text) => JSON.stringify({ type: "item.completed", item: { type: "agent_message", text } });
  const floods = {
    "from a command": ["agent", flood('"x".repeat(1e6)', "Outcome: done")],
    "in one line of a stream": ["codex", flood('"x".repeat(1e6)', said("Outcome: done"))],
    "in many events": ["codex", flood(JSON.stringify(`${said("x".repeat(20_000))}\n`), said("Outcome: done"))],
  };
  for (const [how, [name, script]] of Object.entries(floods)) {
    it(`takes flat memory ${how}`, () => {
      const args = inOwnProcess(name, folderWith(), withProgram(name, script));
      const { end, grewByKilobytes } = JSON.parse(execFileSync(process.execPath, args, { encoding: "utf8" }));
      assert.equal(end, "Outcome: done");
      assert.ok(grewByKilobytes < 100_000, `It grew by ${grewByKilobytes} KB.`);
    });
  }
});
