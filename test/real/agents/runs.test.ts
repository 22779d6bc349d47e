// Real agents through `orchplan run` and `orchplan draft`.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { needingOwnNetwork, realAgent } from "../../support/agents/realAgents";
import { CHECK } from "../../support/agents/turns";
import { executable } from "../../support/cli";
import { eventually } from "../../support/eventually";
import { gitEnv, workingTree } from "../../support/git";
import { folderWith } from "../../support/scratch";

const listOf = (...ids) =>
  `Use $select:\n${ids.map((id) => `- Write the ${id}\n  - id: ${id}\n  - scope: [\`${id}.txt\`]\n`).join("")}`;

const CHECK_SCRIPT = `const fs = require("fs");
const text = fs.existsSync("greeting.txt") ? fs.readFileSync("greeting.txt", "utf8") : "";
console.log(text.includes("Helo") ? "It is misspelt." : "checked " + 6 * 7);
process.exitCode = text.includes("Helo") ? 1 : 0;`;

const WRITE = { write: "greeting.txt", text: "Hello\n" };
const BRIEF = /Write the greeting.*What you may change/;
const VERIFY = { run: "orchplan verify" };
const DONE = { say: "Outcome: done" };

async function shopFor(key, files = { "tasks.md": listOf("greeting") }) {
  const shop = workingTree(join(folderWith({ "shop/check.js": CHECK_SCRIPT }), "shop"));
  shop.git("init", "--initial-branch=main");
  shop.commit(files);
  const { name, env, noLogin, model } = await realAgent(key, { trusted: shop.path });
  let changedEnv = {};
  const changeEnv = (variables) => (changedEnv = variables);

  /** The environment is the agent's alone, and the model's process is not blocked. */
  function launch(...args) {
    const child = spawn(process.execPath, [executable, ...args], {
      cwd: shop.path,
      env: { ...env, ...gitEnv, ...changedEnv },
    });
    const printed = { stdout: "", stderr: "" };
    for (const stream of ["stdout", "stderr"]) child[stream].on("data", (chunk) => (printed[stream] += chunk));
    const ended = once(child, "close").then(([status]) => ({
      status,
      ...printed,
      said: printed.stdout + printed.stderr,
    }));
    return { child, ended, printed };
  }
  const start = (steps, ...flags) => {
    model.script(steps, `${shop.path}.worktrees/greeting`);
    return launch("run", "tasks.md", "--agent", name, "--check", CHECK, ...flags);
  };
  const tasks = async () => JSON.parse((await launch("status", "tasks.md", "--format=json").ended).stdout).tasks;
  const lands = async (steps) => {
    const { status, said } = await start(steps).ended;
    assert.equal(status, 0, said);
    assert.equal(shop.git("show", "main:greeting.txt"), "Hello\n");
  };
  return { ...shop, model, noLogin, changeEnv, launch, start, lands, tasks, task: async () => (await tasks())[0] };
}

/** As a power cut would: nothing gets the chance to tidy up. */
function killWithDescendants(pid: number) {
  const children = spawnSync("ps", ["-o", "pid=", "--ppid", String(pid)], { encoding: "utf8" }).stdout.match(/\d+/g);
  spawnSync("sh", ["-c", `kill -KILL ${pid}`]);
  children?.map(Number).forEach(killWithDescendants);
}

for (const key of ["claude", "codex", "gemini", "opencode", "copilot"]) {
  needingOwnNetwork.describe(`a run with the real ${key}`, function () {
    this.timeout(600_000);

    it("lands a claim, after the agent has run the check and verify", async () => {
      const { lands, model, task, git } = await shopFor(key);
      const claim = { say: "Needs: index.txt - it lists the greetings\nOutcome: done" };
      await lands([WRITE, { run: CHECK }, VERIFY, { write: "index.txt", text: "greeting\n" }, claim]);
      assert.match(model.heard(), /checked 42.*greeting: 1 changed file, none outside its scope/);
      const { claims, denials = [], usage } = await task();
      assert.deepEqual([claims, denials], [[{ path: "index.txt", reason: "it lists the greetings" }], []]);
      assert.deepEqual([git("show", "main:index.txt"), usage.inputTokens > 0], ["greeting\n", true]);
    });

    it("goes on in its conversation after OrchPlan and the agent were killed", async () => {
      const { start, lands, model } = await shopFor(key);
      const { child, ended } = start([WRITE, { hang: true }]);
      await eventually(() => assert.equal(model.requests.length, 2));
      killWithDescendants(child.pid);
      await ended;
      await lands([DONE]);
      assert.match(model.heard(), /Write the greeting.*Hello/);
    });

    if (key === "opencode" || key === "copilot") {
      it("goes back in its conversation when the check fails", async () => {
        const { lands, model } = await shopFor(key);
        const mend =
          key === "copilot"
            ? { tool: "edit", input: { path: "greeting.txt", old_str: "Helo", new_str: "Hello" } }
            : WRITE;
        await lands([{ ...WRITE, text: "Helo\n" }, { say: "My first try.\nOutcome: done" }, mend, DONE]);
        assert.match(model.heard(), /My first try.*It is misspelt/);
      });
      return;
    }

    it("asks a question, and hears the reply in the same conversation", async () => {
      const { start, launch, lands, task, model } = await shopFor(key);
      const { status, said } = await start([{ say: "In which language?\nOutcome: blocked" }]).ended;
      assert.deepEqual([status, (await task()).phase], [1, "asking"], said);
      await launch("reply", "tasks.md", "greeting", "In English, please.").ended;
      await lands([WRITE, VERIFY, DONE]);
      assert.match(model.heard(), /"(assistant|model)".*In English, please.*none outside its scope/);
    });

    it("pauses at a usage limit, and fails no task", async () => {
      const { start, task } = await shopFor(key);
      const { child, ended, printed } = start([{ limitedUntil: Date.now() + 7_200_000 }]);
      await eventually(() => assert.match(printed.stdout + printed.stderr, /usage limit/));
      assert.equal((await task()).phase, "paused");
      child.kill("SIGINT");
      await ended;
      assert.equal((await task()).state, "running");
    });

    it("stops without a login before a second task starts, and goes on once there is one", async () => {
      const files = { "tasks.md": listOf("greeting", "farewell") };
      const { start, launch, tasks, model, noLogin, changeEnv } = await shopFor(key, files);
      changeEnv(noLogin);
      const { status, said } = await start([], "--jobs", "1").ended;
      assert.deepEqual([status > 0, /has no login/.test(said)], [true, true], said);
      assert.deepEqual(
        (await tasks()).map(({ state }) => state),
        ["running", "ready"],
      );

      changeEnv({});
      await launch("mark", "tasks.md", "farewell", "held").ended;
      await start([WRITE, DONE]).ended;
      assert.equal((await tasks())[0].state, "done");
      assert.match(model.heard(), BRIEF);
    });
  });
}

needingOwnNetwork.describe("a subscription's limit of the real claude", () => {
  it("is waited out, and the run goes on by itself", async () => {
    const { start, model, changeEnv } = await shopFor("claude");
    changeEnv({ ANTHROPIC_API_KEY: undefined, CLAUDE_CODE_OAUTH_TOKEN: "dummy" });
    const { ended, printed } = start([WRITE, { limitedUntil: Date.now() + 15_000 }]);
    await eventually(() => assert.match(printed.stdout + printed.stderr, /usage limit/));
    model.script([DONE]);
    const { status, said } = await ended;
    assert.equal(status, 0, said);
    assert.match(model.heard(), /Write the greeting.*Hello/);
  });
});

needingOwnNetwork.describe("from a goal to merged work with the real claude", function () {
  this.timeout(600_000);

  it("takes two commands", async () => {
    const { launch, lands, model, path, git } = await shopFor("claude", {});
    const plan = (list) => ({ say: `Here it is.\n<plan>\n# Greet\n\nBe polite.\n\n${list}</plan>` });
    const faulty = `${listOf("greeting")}  - depends_on: [mistyped]\n`;
    model.script([{ read: "check.js" }, { write: "a.txt", text: "A\n" }, plan(faulty), plan(listOf("greeting"))], path);
    const { status, said } = await launch("draft", "Greet the user", "--agent", "claude").ended;
    assert.deepEqual([status, git("status", "--porcelain")], [0, "?? tasks.md\n"], said);
    assert.match(model.heard(), /Greet the user.*It is misspelt.*Here it is.*Mend these/);
    assert.doesNotMatch(model.heard(), /Your last answer/);

    await lands([WRITE, DONE]);
    assert.match(model.heard(), /Be polite/);
  });
});
