import assert from "node:assert/strict";
import { fork, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { agentLaunch } from "../../client/src/runs/agentLaunch";
import { root } from "../../scripts/project.mjs";
import { programPath } from "../../server/src/hosts/node/programPath";
import { eventually } from "../support/eventually";
import { gitEnv } from "../support/git";
import { checkoutAt, needingShell, shopWith, WORK } from "../support/runs";
import { folderWith } from "../support/scratch";

function startJob(name, params, env = { ...process.env, ...gitEnv }) {
  const child = fork(join(root, "dist/runJob.mjs"), { env, execArgv: [] });
  const notes = [];
  const answer = new Promise((resolve) =>
    child.on("message", (message) => (message.notes ? notes.push(...message.notes) : resolve(message))),
  );
  child.send({ name, params });
  return { child, answer, notes };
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
    const { child } = startJob("run", { target: targetIn(shop), agent }, env);
    await once(child, "message");
    child.disconnect();
    assert.deepEqual(await once(child, "exit"), [0, null]);
    assert.equal(shop.states(), "csv:done pdf:done guide:done");
  });

  it("say so when a run has nothing to start, and only then", async () => {
    const shop = shopWith();
    const notesOfRun = async () => {
      const { answer, notes } = startJob("run", { target: targetIn(shop), agent: WORK, check: "true" });
      await answer;
      return notes;
    };
    shop.json("mark", "tasks.md", "csv", "held");
    assert.deepEqual(await notesOfRun(), []);
    assert.deepEqual(await notesOfRun(), ["No task can start now: 1 of 3 tasks done, 1 waiting, 1 held."]);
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
});
