import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { executable, orchplan } from "../support/cli";
import { eventually } from "../support/eventually";
import { gitEnv, needingGit, repositoryWith } from "../support/git";
import { needing } from "../support/requirements";
import { folderWith } from "../support/scratch";

const planWith = (...after) => `# Export

Use $select:
${after.map((id, index) => `- Write part ${index}\n  - id: p${index}\n  - scope: [\`src/p${index}.ts\`]\n  - depends_on: [${id}]\n`).join("")}`;

const [CLEAN, FAULTY, WORSE] = [planWith("", "p0"), planWith("", "mistyped"), planWith("nothing", "mistyped")];

/** It gives its answers in turn, and keeps each prompt. An answer that is an object is a script to run. */
function agentWith(...answers) {
  const folder = folderWith({
    "agent.cjs": `const fs = require("fs");
const turn = fs.readdirSync(__dirname).length - 1;
fs.copyFileSync(process.env.ORCHPLAN_BRIEF, __dirname + "/" + turn);
const answer = ${JSON.stringify(answers)}[turn];
console.log(typeof answer === "string" ? answer : eval(answer.script));`,
  });
  const prompt = (turn) => readFileSync(join(folder, String(turn)), "utf8");
  return { command: `"${process.execPath}" "${join(folder, "agent.cjs")}"`, prompt };
}

function shop() {
  const repository = repositoryWith({ "notes.txt": "Mine.\n", ".gitignore": ".env\n" });
  const draft = (...args) => orchplan(["draft", ...args], { cwd: repository.path, env: gitEnv, input: "From a pipe." });
  return { ...repository, draft, read: (file) => readFileSync(join(repository.path, file), "utf8") };
}

needingGit.describe("orchplan draft", () => {
  it("sends findings back with the whole prompt, writes the plan, and shows its waves", () => {
    const [{ draft, read }, agent] = [shop(), agentWith(FAULTY, `Mended.\n<plan>\n${CLEAN}</plan>`)];
    const { status, stdout, stderr } = draft(
      "Export",
      "the orders",
      "--agent",
      agent.command,
      "--out",
      "docs/export.md",
    );
    assert.deepEqual([status, read("docs/export.md")], [0, CLEAN], stderr);
    assert.match(agent.prompt(1), /Export the orders[^]*Your last answer[^]*Mend these[^]*mistyped/);
    assert.match(stdout, /1 +p0[^]*2 +p1[^]*2 answers[^]*orchplan run docs\/export\.md --agent /);
  });

  it("shows a command line the files as they are now, without ignored ones, and keeps it from them", () => {
    const repository = shop().write({ "notes.txt": "Edited.\n", "new.txt": "", ".env": "" });
    const script = `const seen = fs.readdirSync(".").join() + fs.readFileSync("notes.txt"); fs.writeFileSync("notes.txt", "No."); "Seen: " + seen + ${JSON.stringify(CLEAN.slice(8))}`;
    repository.draft("Export", "--agent", agentWith({ script }).command);
    assert.match(repository.read("tasks.md"), /^Seen: \.git,\.gitignore,new\.txt,notes\.txtEdited/);
    assert.equal(repository.read("notes.txt"), "Edited.\n");
  });

  it("keeps the best plan after three rounds, and ends with 1", () => {
    const [{ draft, read }, agent] = [shop(), agentWith(WORSE, FAULTY, "Sorry.", WORSE, CLEAN)];
    const { status, stdout } = draft("Export", "--agent", agent.command, "--format=json");
    const { answers, diagnostics } = JSON.parse(stdout);
    assert.deepEqual([status, answers, diagnostics[0].code, read("tasks.md")], [1, 4, "unknown_deps", FAULTY]);
  });

  it("keeps the plan that it has when the agent breaks off", () => {
    const [{ draft, read }, agent] = [shop(), agentWith(FAULTY, { script: "process.exit(7)" })];
    const { status, stderr } = draft("Export", "--agent", agent.command);
    assert.deepEqual([status, read("tasks.md")], [1, FAULTY]);
    assert.match(stderr, /ended with status 7.*plan from before/);
  });

  it("writes nothing if no plan comes, and says what the agent said", () => {
    const [{ path, git }, agent] = [shop(), agentWith("Which database?", "Which one?")];
    const { status, stderr } = orchplan(["draft", "Export", "--agent", agent.command], {
      cwd: path,
      env: { TMPDIR: folderWith() },
    });
    assert.deepEqual([status, git("status", "--porcelain")], [2, ""]);
    assert.match(stderr, /gave no \$select list.*Which one\?.*agent\.log/);
  });

  it("takes the repository's agent, its material, and a free name", () => {
    const [repository, agent] = [
      shop().write({ "tasks.md": "Old.", "docs/issue.md": "Orders, please." }),
      agentWith(CLEAN),
    ];
    repository.git("config", "orchplan.agent", agent.command);
    const { stdout } = repository.draft("--from", "docs/issue.md", "--from", "-");
    assert.match(agent.prompt(0), /the file docs\/issue\.md[^]*Orders, please[^]*will not see it[^]*From a pipe/);
    assert.match(stdout, /orchplan run tasks-2\.md\n$/);
  });

  it("replaces no file that appears while the agent works", () => {
    const { draft, read, path } = shop();
    const script = `fs.writeFileSync(${JSON.stringify(join(path, "tasks.md"))}, "Mine."); ${JSON.stringify(CLEAN)}`;
    assert.match(draft("Export", "--agent", agentWith({ script }).command).stderr, /appeared meanwhile/);
    assert.deepEqual([read("tasks.md"), read("tasks-2.md")], ["Mine.", CLEAN]);
  });

  it("refuses what cannot work before it starts the agent", () => {
    const [{ draft }, agent] = [shop().write({ "old.md": "", "a.pdf": "%PDF\0" }), agentWith(CLEAN)];
    const refusals = [
      [["Export", "--out", "old.md"], /old\.md: it exists/],
      [["Export", "--out", "plan.json"], /must end in \.md/],
      [["Export", "--out", "old.md/plan.md"], /cannot write/],
      [["Export", "--root", folderWith()], /no git repository/],
      [[" "], /Say what to plan/],
      [["--from", "old.md"], /is empty/],
      [["--from", "a.pdf"], /is not text/],
    ];
    for (const [args, message] of refusals) {
      const { status, stderr } = draft(...args, "--agent", agent.command);
      assert.deepEqual([status, message.test(stderr)], [2, true], stderr);
    }
    assert.match(draft("Export").stderr, /No agent is chosen/);
    assert.throws(() => agent.prompt(0));
  });

  it("writes its plan when nobody listens any more, as after a reload of the editor", async () => {
    const [{ path, read }, agent] = [shop(), agentWith(FAULTY, CLEAN)];
    const child = spawn(process.execPath, [executable, "draft", "Export", "--agent", agent.command], { cwd: path });
    for (const stream of [child.stdout, child.stderr]) stream.destroy();
    await once(child, "exit");
    assert.equal(read("tasks.md"), CLEAN);
  });

  needing({ signals: process.platform !== "win32" }).it("stops its agent at Ctrl+C, and writes nothing", async () => {
    const [{ path }, agent] = [shop(), agentWith({ script: "setInterval(() => 0, 1000)" })];
    const child = spawn(process.execPath, [executable, "draft", "Export", "--agent", agent.command], { cwd: path });
    await eventually(() => agent.prompt(0));
    child.kill("SIGINT");
    assert.deepEqual([(await once(child, "exit"))[0], existsSync(join(path, "tasks.md"))], [2, false]);
  });
});
