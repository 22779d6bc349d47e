import assert from "node:assert/strict";
import { fork, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { agentLaunch } from "../../client/src/runs/agentLaunch";
import { noticesOf } from "../../client/src/runs/news";
import { root } from "../../scripts/project.mjs";
import { programPath } from "../../server/src/hosts/node/programPath";
import { eventually } from "../support/eventually";
import { gitEnv } from "../support/git";
import { checkoutAt, item, listOf, needingShell, shopWith, WORK } from "../support/runs";
import { folderWith } from "../support/scratch";

function startJob(name, params, env = { ...process.env, ...gitEnv }) {
  const child = fork(join(root, "dist/runJob.mjs"), { env, execArgv: [] });
  const answer = once(child, "message").then(([message]) => message);
  child.send({ name, params: { fallback: {}, ...params } });
  return { child, answer };
}

async function resultOf(name, params) {
  const { result, refusal } = await startJob(name, params).answer;
  assert.equal(refusal, undefined);
  return result;
}

const targetIn = ({ path }) => ({ file: join(path, "tasks.md"), list: 1 });

needingShell.describe("the editor's jobs", () => {
  it("make and run the trial with only git on the PATH, no name in git's settings and a hook that refuses", async () => {
    const folder = folderWith({ "hooks/pre-commit": "#!/bin/sh\nexit 1\n", "a b/kept": "" });
    chmodSync(join(folder, "hooks/pre-commit"), 0o755);
    symlinkSync(programPath("git"), join(folder, "git"));
    const config = folderWith({ config: `[core]\nhooksPath = ${folder}/hooks\n[commit]\ngpgSign = true\n` });
    const env = { ...gitEnv, GIT_CONFIG_GLOBAL: join(config, "config"), PATH: folder, TMPDIR: join(folder, "a b") };
    const { result: file } = await startJob("makeTrial", {}, env).answer;
    const trial = checkoutAt(dirname(file));
    assert.equal(trial.run("check", "tasks.md").status, 0);

    const running = startJob("run", { target: targetIn(trial) }, env);
    const button = await eventually(() => {
      const task = trial.status().tasks.find(({ id }) => id === "button");
      assert.ok(task.changed.length > 0);
      return task;
    });
    assert.match(readFileSync(button.log, "utf8"), /scripted stand-in/);
    assert.deepEqual(await startJob("stop", { target: targetIn(trial) }, env).answer, { result: null });
    assert.equal((await running.answer).result.finished, false);
  });

  it("go on when the window has gone, and keep the editor's switch from the agent", async () => {
    const shop = shopWith();
    const agent = `test -z "$ELECTRON_RUN_AS_NODE" && ${WORK}`;
    const env = { ...process.env, ...gitEnv, ELECTRON_RUN_AS_NODE: "1" };
    const { child } = startJob("run", { target: targetIn(shop), fallback: { agent } }, env);
    await eventually(() => assert.ok(existsSync(`${shop.path}.worktrees`)));
    child.disconnect();
    assert.deepEqual(await once(child, "exit"), [0, null]);
    assert.equal(shop.states(), "csv:done pdf:done guide:done");
  });

  it("finish by the check that the run began with, whatever the user's settings say", async () => {
    const shop = shopWith();
    shop.start("--check", "exit 7").csv.write({ "src/csv/a.txt": "a\n" });
    const request = { target: targetIn(shop), id: "csv", fallback: { check: "true" } };
    assert.equal((await resultOf("settings", request)).check, "exit 7");
    assert.equal((await resultOf("finish", request)).failure.kind, "check");
  });

  it("cancel a slow finish, and keep its work", async () => {
    const shop = shopWith();
    const { csv } = shop.start("--check", "sleep 600");
    csv.write({ "src/csv/a.txt": "a\n" });
    const request = { target: targetIn(shop), id: "csv" };
    const finishing = startJob("finish", request);
    await eventually(() => assert.equal(shop.status().tasks[0].phase, "checking"));
    await resultOf("stop", request);
    assert.deepEqual(await finishing.answer, { isCancelled: true });
    assert.deepEqual([shop.status().tasks[0].state, csv.read("src/csv/a.txt")], ["running", "a\n"]);
  });

  it("approve only the work that was shown, then undo and report it", async () => {
    const shop = shopWith({ "tasks.md": listOf(item("csv")) });
    const request = { target: targetIn(shop), id: "csv" };
    const runToReview = () => shop.json("run", "tasks.md", "--review", "--agent", WORK).tasks[0].sealedTree;
    const shown = runToReview();
    await resultOf("reply", { ...request, text: "Once more." });
    const approvedTree = runToReview();
    assert.equal((await resultOf("finish", { ...request, approvedTree: shown })).failure.kind, "review");
    assert.ok((await resultOf("finish", { ...request, approvedTree })).landed);
    assert.match(shop.read("src/csv/brief.md"), /Once more\./);
    assert.match(await resultOf("report", { ...request, format: "markdown" }), /Write csv/);
    assert.deepEqual((await resultOf("undo", { ...request, withDependants: false })).undone, ["csv"]);
    assert.equal(shop.states(), "csv:held");
  });

  it("say so when a run has nothing to start", async () => {
    const shop = shopWith({ "tasks.md": listOf(item("csv")) });
    shop.json("mark", "tasks.md", "csv", "held");
    const state = await resultOf("run", { target: targetIn(shop), fallback: { agent: WORK, check: "true" } });
    assert.match(noticesOf(state, 0, Date.now()).at(-1).text, /0 of 1 task done, 1 held/);
  });

  it("refuse in the engine's words", async () => {
    const { refusal } = await startJob("start", { target: targetIn(shopWith()), id: "guide" }).answer;
    assert.match(refusal, /^"guide" cannot start\./);
  });
});

needingShell.describe("an agent in a terminal", () => {
  const BRIEF = "# Task `a`: $(echo run) \"quoted\" 'twice'\n\n* $HOME; echo more";

  for (const agent of ["claude", "true && cat"]) {
    it(`gets the brief as the text that it is, for ${agent}`, () => {
      const folder = folderWith({ claude: '#!/bin/sh\nprintf %s "$1"\n', "a $b/brief.md": BRIEF });
      chmodSync(join(folder, "claude"), 0o755);
      const task = { id: "a", briefFile: join(folder, "a $b/brief.md") };
      const { line, env, shellPath } = agentLaunch(agent, task, { isWindows: false, shell: "/usr/bin/nu" });
      const options = { env: { ...env, PATH: folder + delimiter + process.env.PATH }, encoding: "utf8" };
      assert.equal(spawnSync(shellPath, ["-c", line], options).stdout, BRIEF);
    });
  }

  it("gets its model, and is not started if it speaks only to programs", () => {
    const launch = (agent) => agentLaunch(agent, { id: "a", briefFile: "a.md" }, { isWindows: false, shell: "sh" });
    assert.match(launch("claude:haiku").line, /^claude --model "haiku" /);
    assert.equal(launch("acp:opencode acp"), undefined);
  });
});
