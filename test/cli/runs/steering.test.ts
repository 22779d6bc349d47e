import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { eventually } from "../../support/eventually";
import { item, lines, listOf, needingShell, shopWith, WORK } from "../../support/runs";

const run = (shop, agent, ...flags) => shop.run("run", "tasks.md", "--agent", agent, ...flags);
const taskOf = (shop, id) => shop.status().tasks.find((task) => task.id === id);
const oneTask = () => shopWith({ "tasks.md": listOf(item("csv")) });

/** It asks until its brief holds the answer. */
const ASKING = `${WORK}; grep -q Semicolons src/csv/brief.md || printf 'Comma or \\033[2Jsemicolon?\\nOutcome: blocked\\n'`;

needingShell.describe("a person in charge of a run", () => {
  it("is shown a question as text, with the command that answers it", () => {
    const shop = oneTask();
    const { status, stdout, stderr } = run(shop, ASKING);
    assert.equal(status, 1);
    assert.match(stdout, /^csv +asking .*\n {2}It asks: Comma or semicolon\?\n {2}On attempt 1, .*csv\.log\n/);
    assert.match(stderr, /orchplan reply tasks\.md csv 'YOUR ANSWER'/);
    assert.match(shop.run("reply", "csv", "Semicolons.").stdout, /next "orchplan run"/);
    assert.equal(shop.run("run").status, 0);
  });

  it("is heard at once by a runner that lives", async () => {
    const shop = shopWith({ "tasks.md": listOf(item("csv"), item("slow")) });
    const agent = `if test $ORCHPLAN_TASK = csv; then ${ASKING}; else until test -d ../../shop/src/csv; do sleep 0.05; done; ${WORK}; fi`;
    const running = shop.launch(["run", "tasks.md", "--agent", agent]);
    await eventually(() => assert.match(running.errors(), /csv asks/));
    shop.run("reply", "csv", "Semicolons.");
    assert.equal((await running.ended).status, 0);
  });

  it("approves work while a runner lives, and only one of the two removes its worktree", async () => {
    const shop = shopWith({ "tasks.md": listOf(item("csv"), item("slow")) });
    const agent = `test $ORCHPLAN_TASK = csv || until test -f ../../approved; do sleep 0.05; done; ${WORK}`;
    const running = shop.launch(["run", "tasks.md", "--agent", agent, "--check=true", "--review"]);
    await eventually(() => assert.match(running.errors(), /csv waits for your review/));
    const { landed, warnings } = shop.finish("csv");
    shop.write({ "../approved": "" });
    const { stderr } = await running.ended;
    assert.deepEqual([landed, warnings, shop.git("branch", "--list", "*/csv")], [true, [], ""]);
    assert.doesNotMatch(stderr, /stays/);
  });

  it("grants a stray of failed work, which then lands with no further turn", () => {
    const shop = oneTask();
    run(shop, `${WORK}; echo More. >> notes.txt`, "--retries=0");
    assert.match(shop.run("allow", "csv", "../elsewhere").stderr, /cannot be granted/);
    shop.run("allow", "csv", "./notes.txt");
    assert.deepEqual([run(shop, "false").status, shop.read("notes.txt")], [0, "Mine.\nMore.\n"]);
  });

  it("reviews on a branch of its own, undoes, and has the report after the end", () => {
    const shop = shopWith();
    const agent = "mkdir -p src/$ORCHPLAN_TASK; echo x > src/$ORCHPLAN_TASK/f; echo It grows without bound.";
    run(shop, agent, "--review", "--branch=feature");
    assert.deepEqual([taskOf(shop, "csv").phase, existsSync(join(shop.path, "src"))], ["review", false]);
    assert.match(shop.run("diff", "csv").stdout, /^\+\+\+ b\/src\/csv\/f$/m);
    assert.equal(shop.finish("csv").landed, true);
    shop.run("run", "--no-review");
    shop.finish("pdf");
    assert.deepEqual([shop.states(), shop.git("ls-tree", "main", "src")], ["csv:done pdf:done guide:done", ""]);

    assert.deepEqual(shop.json("undo", "csv"), { undone: [], dependants: ["guide"], warnings: [] });
    assert.deepEqual(shop.json("undo", "csv", "--with-dependants").undone, ["guide", "csv"]);
    shop.run("end");
    assert.deepEqual([shop.states(), shop.git("ls-files", "src")], ["csv:held pdf:done guide:held", "src/pdf/f\n"]);
    assert.deepEqual(
      shop
        .json("report")
        .tasks.map(({ outcome }) => outcome)
        .sort(),
      ["held", "held", "landed"],
    );
    assert.match(shop.run("log", "pdf").stdout, /without bound/);
    assert.match(shop.run("diff", "pdf").stdout, /src\/pdf\/f/);
  });

  it("has the marks that no commit holds ticked at the end", () => {
    const shop = shopWith({
      "specs/001-a/tasks.md": lines("## Phase 1: Core", "- [ ] T001 Add `a.py`", "- [ ] T002 Add `b.py`"),
    });
    shop.run("mark", "specs/001-a/tasks.md", "t001", "done");
    assert.deepEqual(shop.json("end", "--tick").warnings, []);
    assert.match(shop.read("specs/001-a/tasks.md"), /\[x\] T001.*\n- \[ \] T002/i);
  });
});

needingShell.describe("the settings of a run", () => {
  it("are kept in the repository once work has landed with them", () => {
    const shop = shopWith({ "tasks.md": listOf(item("csv")), "next.md": listOf(item("pdf")) });
    run(shop, WORK, "--check", "false", "--retries=0");
    assert.equal(shop.git("config", "--local", "--list").includes("orchplan"), false);
    assert.match(run(shop, WORK, "--check", "true").stderr, /now remembers --agent and --check/);
    assert.match(shop.run("run", "next.md", "--dry-run").stdout, /^Agent: mkdir.*\nCheck: true$/m);
  });

  it("come from a flag, then from the run, then from the repository", () => {
    const shop = shopWith();
    const check = (...flags) => /Check: (\w+)/.exec(shop.run("run", "tasks.md", "--dry-run", ...flags).stdout)[1];
    shop.git("config", "orchplan.check", "first");
    shop.start("csv");
    shop.git("config", "orchplan.check", "second");
    assert.deepEqual([check(), check("--check=flag"), check("--check=")], ["first", "flag", "none"]);
    shop.git("config", "orchplan.jobs", "many");
    assert.match(run(shop, WORK).stderr, /orchplan\.jobs is "many" in git's configuration\. Give a whole number/);
  });

  it("refuse a budget that could not hold, and a run without an agent", () => {
    const shop = oneTask();
    assert.match(run(shop, WORK, "--budget=5").stderr, /does not say what it costs/);
    assert.match(shop.run("run", "tasks.md").stderr, /No agent is chosen/);
    assert.equal(existsSync(join(shop.path, ".git/orchplan/runs")), false);
  });
});
