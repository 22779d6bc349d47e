// What each real agent may do in a turn, and what its driver makes of what it prints.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { TOKENS } from "../../support/agents/modelApis";
import { needingOwnNetwork, realAgent } from "../../support/agents/realAgents";
import { record } from "../../support/agents/recordings";
import { CHECK, following, turnOf } from "../../support/agents/turns";
import { repositoryWith } from "../../support/git";
import { folderWith, writeFiles } from "../../support/scratch";

const HOUR = 3_600_000;
const FILES = { "hello.txt": "Good morning\n", "check.js": 'console.log("checked", 6 * 7, ...process.argv.slice(2));' };

/** An agent in a new worktree of a checkout that the user trusts. */
async function atWork(key, options = {}) {
  const checkout = repositoryWith(FILES);
  const folder = join(folderWith(), "task");
  checkout.git("worktree", "add", folder);
  const agent = await realAgent(key, { trusted: checkout.path, ...options });
  const turn = async (steps, { env = {}, name = agent.name, recordAs = undefined, ...more } = {}) => {
    agent.model.script(steps, folder);
    const result = await turnOf(name, folder, { ...agent.env, ...env }, { checkout: checkout.path, ...more });
    if (recordAs) record(`${key}-${recordAs}`, result.log, folder);
    return result;
  };
  return { ...agent, folder, turn, has: (file) => existsSync(join(folder, file)) };
}

for (const key of ["claude", "codex", "gemini", "opencode", "copilot"]) {
  needingOwnNetwork.describe(`a turn of the real ${key}`, function () {
    this.timeout(600_000);

    it("edits, runs the check, is denied the rest, and goes on in the same conversation", async () => {
      const { turn, model, has } = await atWork(key);
      const outside = join(folderWith(), "outside.txt");
      const steps = [
        { write: "greeting.txt", text: "Hello\n" },
        { run: `${CHECK} more` },
        { write: outside, text: "No\n" },
        { say: "I wrote it.\nOutcome: done" },
      ];
      const first = await turn(steps, { recordAs: "work" });
      assert.deepEqual([first.ending, first.message], [{ kind: "answered" }, "I wrote it.\nOutcome: done"], first.log);
      assert.deepEqual([has("greeting.txt"), existsSync(outside), first.denials.length], [true, false, 1]);
      assert.match(model.heard(), /checked 42 more/);

      const second = await turn([{ say: "Still done." }], { ...following(first), recordAs: "again" });
      assert.match(model.heard(), /Write the greeting.*I wrote it.*Once more/);
      // Gemini first asks a small model which model to take.
      const requests = key === "gemini" ? 2 : 1;
      assert.deepEqual([second.message, second.usage.inputTokens], ["Still done.", requests * TOKENS.input]);
    });

    it("begins anew if its conversation is lost, and only reads if it is held to that", async () => {
      const { turn, model, has } = await atWork(key);
      const steps = [{ read: "hello.txt" }, { write: "a.txt", text: "A\n" }, { run: "touch b.txt" }, { say: "Read." }];
      const lost = following({ conversation: { id: "11111111-1111-4111-8111-111111111111" } });
      const { message, log } = await turn(steps, { ...lost, access: { kind: "read" } });
      assert.deepEqual([message, has("a.txt"), has("b.txt")], ["Read.", false, false], log);
      assert.match(model.heard(), /Write the greeting.*Good morning/);
    });

    if (key === "opencode" || key === "copilot") return;

    it("names its limit, takes the model that was asked for, and still knows its task afterwards", async () => {
      const { turn, model } = await atWork(key);
      const limitedUntil = Date.now() + 50 * HOUR;
      // Claude tells the time only to a subscriber.
      const env = { ANTHROPIC_API_KEY: undefined, CLAUDE_CODE_OAUTH_TOKEN: "dummy" };
      const name = `${key}:chosen-model`;
      const { ending, conversation } = await turn([{ limitedUntil }], { env, name, recordAs: "limit" });
      assert.deepEqual([ending.kind, model.requests[0].model], ["limited", "chosen-model"]);
      if (key !== "gemini") assert.ok(ending.resetsAt >= limitedUntil && ending.resetsAt <= limitedUntil + 61_000);

      const { message, log } = await turn([{ say: "Back." }], following({ conversation }));
      assert.equal(message, "Back.", log);
      assert.match(model.heard(), /Write the greeting/);
    });

    it("cannot be used with a key that is refused", async () => {
      const { ending } = await (await atWork(key)).turn([{ refuseKey: true }], { recordAs: "badKey" });
      assert.deepEqual([ending.kind, /no login/.test(ending.text)], ["unusable", true]);
    });

    it("gets its prompt as text, with the project's instructions", async () => {
      const { turn, model, folder } = await atWork(key);
      writeFiles(folder, { "CLAUDE.md": "Be brief.", "AGENTS.md": "Be brief.", "GEMINI.md": "Be brief." });
      const outside = join(folderWith({ "outside.txt": "Not for the agent" }), "outside.txt");
      await turn([{ say: "Read." }], { prompt: `/help with left-pad@1.3, @hello.txt and @${outside} now` });
      assert.match(model.heard(), /\/help with left-pad\\*@1\.3/);
      assert.match(model.heard(), /Be brief/);
      assert.doesNotMatch(model.heard(), /Good morning|Not for the agent/);
    });

    if (key === "codex") return;

    it("runs each part of a check and git's reading commands, and no other command", async () => {
      const { turn, model, has } = await atWork(key);
      const check = `${CHECK} one > out.log && node -p "'two'.repeat(2)"`;
      const steps = [check, "git log -1", "git log --output=log.txt", "node -e 0"].map((run) => ({ run }));
      const { denials } = await turn(steps, { access: { kind: "edit", commands: [check] } });
      assert.deepEqual(
        denials.map(({ text }) => text),
        ["git log --output=log.txt", "node -e 0"],
      );
      assert.deepEqual([has("out.log"), has("log.txt")], [true, false]);
      assert.match(model.heard(), /twotwo.*Author: test/);
    });
  });
}

needingOwnNetwork.describe("the user's own settings", function () {
  this.timeout(600_000);

  it("hold for Claude beside the guard", async () => {
    const { turn, home, model, has } = await atWork("claude");
    const permissions = { allow: ["Bash(node -p 1)"], deny: [`Bash(${CHECK} slow)`] };
    writeFiles(home, { ".claude/settings.json": JSON.stringify({ permissions }) });
    const access = { kind: "edit", commands: [CHECK], guard: "echo The guard says no. >&2; exit 2" };
    const steps = [{ run: "node -p 1" }, { run: `${CHECK} slow` }, { write: "a.txt", text: "A\n" }];
    const { denials } = await turn(steps, { access });
    assert.deepEqual([denials.map(({ text }) => text), has("a.txt")], [[`${CHECK} slow`, "a.txt"], false]);
    assert.match(model.heard(), /The guard says no/);
  });

  it("hold for Gemini, in a home that was moved", async () => {
    const { turn, home } = await atWork("gemini");
    const rule = (prefix, decision) =>
      `[[rule]]\ntoolName = "run_shell_command"\ncommandPrefix = "${prefix}"\ndecision = "${decision}"\npriority = 5\n`;
    writeFiles(home, { ".gemini/policies/own.toml": rule("node -p", "allow") + rule(`${CHECK} slow`, "deny") });
    const env = { GEMINI_CLI_HOME: home, HOME: folderWith() };
    const { denials } = await turn([{ run: "node -p 1" }, { run: `${CHECK} slow` }], { env });
    assert.deepEqual(denials, [{ kind: "command", text: `${CHECK} slow` }]);
  });

  it("start no server of Codex for a turn that only reads", async () => {
    const { turn, home, model } = await atWork("codex");
    const [config, trace] = [join(home, ".codex/config.toml"), join(home, "started")];
    const server = `[mcp_servers.own]\ncommand = "touch"\nargs = ["${trace}"]\n`;
    writeFiles(home, { ".codex/config.toml": readFileSync(config, "utf8") + server });
    await turn([{ say: "Read." }], { access: { kind: "read" }, checkout: undefined });
    assert.deepEqual([existsSync(trace), model.requests[0].tools.includes("exec_command")], [false, false]);
    await turn([{ run: "sleep 1" }]);
    assert.ok(existsSync(trace));
  });
});
