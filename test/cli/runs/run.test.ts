import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { identityOf, isAlive } from "../../../server/src/hosts/node/processes";
import { eventually } from "../../support/eventually";
import { INDEX, item, lines, listOf, needingShell, shopWith, WORK } from "../../support/runs";

const run = (shop, agent, ...flags) => shop.run("run", "tasks.md", "--agent", agent, ...flags);
const waitFor = (name) => `until test -f ../../${name}; do sleep 0.05; done`;
const NOTE = "echo $ORCHPLAN_TASK >> ../../order";
const order = (shop) => shop.read("../order").trim().split("\n").join(" ");
const pidIn = (shop, name) => eventually(() => identityOf(Number(/\d+(?=\n)/.exec(shop.read(`../${name}`))[0])));

needingShell.describe("orchplan run", () => {
  it("starts a task when it is ready, not when its wave ends", () => {
    const shop = shopWith();
    const agent = `${WORK}; case $ORCHPLAN_TASK in pdf) ${waitFor("guided")};; guide) test -d src/csv && touch ../../guided;; esac`;
    assert.equal(run(shop, agent).status, 0);
    assert.match(shop.read("src/guide/brief.md"), /What others hold\n\n.*\n\n- `pdf`.*\n\n/);
    assert.deepEqual([shop.git("branch"), shop.git("status", "--porcelain")], ["* main\n", ""]);
  });

  it("takes the longest chain first, within --jobs, as its dry run says", () => {
    const shop = shopWith({
      "tasks.md": listOf(item("lone"), item("a"), item("b", "depends_on: a"), item("c", "depends_on: b")),
    });
    assert.match(
      run(shop, "codex", "--jobs=1", "--dry-run").stdout,
      /Agent: codex\n[^]*1\. a\n {2}2\. lone\n {2}3\. b\n/,
    );
    assert.equal(existsSync(join(shop.path, ".git/orchplan")), false);
    run(shop, `mkdir ../../alone && ${WORK} && ${NOTE} && rmdir ../../alone`, "--jobs=1", "--retries=0");
    assert.equal(order(shop), "a lone b c");
  });

  it("tells the agent of its own failure, a stray, a conflict and a failed check", () => {
    const shop = shopWith({ "tasks.md": listOf(item("csv")) });
    const agent = `echo >> ../../count; n=$(($(wc -l < ../../count))); cat > ../../brief$n; mkdir -p src/csv; case $n in
      1) echo Out of tokens.; exit 7;;
      2) touch stray.txt;;
      3) rm stray.txt; echo csv > index.txt; cd ../../shop; echo main > index.txt; git commit -qam Mine;;
      4) echo both > index.txt;;
      5) touch src/csv/ok;; esac`;
    assert.equal(run(shop, agent, "--retries=4", "--check", "ls src/csv/ok").status, 0);
    const causes = [
      /status 7[^]*Out of tokens/,
      /stray\.txt, outside its scope/,
      /conflicts with main in index\.txt/,
      /check `ls src\/csv\/ok` ended[^]*src\/csv\/ok/,
    ];
    causes.forEach((cause, index) => assert.match(shop.read(`../brief${index + 2}`), cause));
    assert.doesNotMatch(shop.read("../brief1"), /last attempt/);
    assert.deepEqual([shop.read("index.txt"), shop.status().tasks[0].attempts], ["both\n", 5]);
  });

  it("holds back only what depends on a failure, and a new run takes it up where it stood", () => {
    const shop = shopWith();
    const { status, stdout } = run(
      shop,
      `${WORK}; test $ORCHPLAN_TASK != csv || { echo No luck.; touch src/csv/first; exit 1; }`,
    );
    assert.deepEqual([status, shop.states()], [1, "csv:failed pdf:done guide:waiting"]);
    assert.match(stdout, /The agent ended with status 1\.\n +\| No luck\./);
    assert.equal(readFileSync(shop.status().tasks[0].log, "utf8").match(/^No luck/gm).length, 2);
    assert.equal(run(shop, WORK).status, 0);
    assert.ok(existsSync(join(shop.path, "src/csv/first")));
  });

  it("spends no retry on a new conflict after one that the agent resolved", () => {
    const shop = shopWith({ "tasks.md": listOf(item("csv")) });
    const agent = `echo >> ../../count; n=$(($(wc -l < ../../count))); echo csv$n > index.txt
      test $n = 4 || { cd ../../shop; echo main$n > index.txt; git commit -qam Mine; }`;
    assert.deepEqual([run(shop, agent).status, shop.read("index.txt")], [0, "csv4\n"]);
  });

  it("shows the last words of an agent that changed nothing", () => {
    const shop = shopWith({ "tasks.md": listOf(item("csv")) });
    assert.match(run(shop, "echo May I edit files?", "--retries=0").stdout, /It changed no file.*\n +\| May I edit/);
  });

  it("starts no agent while git does not know who commits", () => {
    const shop = shopWith();
    shop.git("config", "user.name", "");
    assert.match(run(shop, NOTE).stderr, /^orchplan: Git does not know who you are/);
  });

  it("spends no agent on the user's dirty checkout", () => {
    const shop = shopWith({ "tasks.md": listOf(item("csv")) }).write({ "index.txt": "Half typed." });
    const agent = `${NOTE}; echo csv >> index.txt`;
    assert.equal(run(shop, agent).status, 1);
    assert.equal(run(shop.write({ "index.txt": INDEX }), agent).status, 0);
    assert.deepEqual([order(shop), shop.read("index.txt")], ["csv", `${INDEX}csv\n`]);
  });

  it("leaves a task that was started by hand alone, until it is handed over", () => {
    const shop = shopWith();
    shop.start("pdf");
    const { status, stderr } = run(shop, WORK);
    assert.deepEqual([status, shop.states()], [1, "csv:done pdf:running guide:done"]);
    assert.match(stderr, /"pdf" was started by hand/);
    shop.run("mark", "pdf", "open");
    assert.equal(run(shop, WORK).status, 0);
  });

  it("runs an orchestrator's subtasks, and splices no text of the document into a command", () => {
    const subtasks = [item("a"), item("b")].flat().map((row) => `    ${row}`);
    const tasks = listOf(
      ["- Team", "  - id: team", "  - agent: orchestrator", "  - subtasks:", ...subtasks],
      item("last", "depends_on: team"),
    );
    const shop = shopWith({ "tasks.md": tasks.replace("Write a", "$(touch ../../ran) `touch ../../ran`") });
    assert.equal(run(shop, `${WORK}; ${NOTE}`).status, 0);
    assert.match(order(shop), /^(a b|b a) last$/);
    assert.equal(existsSync(join(shop.path, "../ran")), false);
  });

  it("never starts work that the file calls under way, or that needs a person", () => {
    const plan = (extra) =>
      lines("---", "wave: 1", "depends_on: []", ...extra, "---", "<objective>", "Do it.", "</objective>");
    const shop = shopWith({
      ".planning/phases/01-a/01-01-PLAN.md": plan(["files_modified: [a.txt]", "autonomous: false"]),
      ".planning/phases/01-a/01-02-PLAN.md": plan(["files_modified: [a.txt]"]),
      ".beads/issues.jsonl": lines(JSON.stringify({ id: "b-1", title: "Busy", status: "in_progress" })),
    });
    const gsd = shop.run(
      "run",
      ".planning/phases/01-a",
      "--agent",
      `${NOTE}; touch a.txt .planning/phases/01-a/$ORCHPLAN_TASK-SUMMARY.md`,
    );
    assert.match(gsd.stderr, /"01-01" needs a person[^]*01-02 landed .* with 2 files/);
    assert.match(shop.run("run", ".beads/issues.jsonl", "--agent", NOTE).stderr, /says that "b-1" is under way/);
    assert.equal(order(shop), "01-02");
  });

  const WITH_CHILD = `'${process.execPath}' -e 'console.log(String(child_process.spawn("sleep", ["600"], { detached: true }).pid))' > ../../child`;

  it("stops the agent and all its children at Ctrl+C, and keeps the work", async () => {
    const shop = shopWith({ "tasks.md": listOf(item("csv")) });
    const running = shop.launch(["run", "tasks.md", "--agent", `${WORK}; ${WITH_CHILD}`]);
    const child = await pidIn(shop, "child");
    assert.match(run(shop, WORK).stderr, /running this plan already/);
    assert.match(shop.run("finish", "csv").stderr, /is at work on "csv"/);
    assert.match(shop.run("end").stderr, /is at work on this run/);
    running.child.kill("SIGINT");
    assert.deepEqual([(await running.ended).status, isAlive(child)], [130, false]);
    assert.match(shop.run("status").stdout, /^csv +stopped[^]*^0 of 1 task done, 1 stopped\./m);
    assert.equal(run(shop, "test -f src/csv/brief.md && grep -q interrupted").status, 0);
  });

  it("stops an agent that runs out of time", () => {
    const shop = shopWith({ "tasks.md": listOf(item("csv")) });
    run(shop, "sleep 600", "--timeout=0.2s", "--retries=0");
    assert.equal(shop.status().tasks[0].failure.kind, "timeout");
  });

  it("puts no second agent beside one that outlived a kill", async () => {
    const shop = shopWith({ "tasks.md": listOf(item("csv")) });
    const args = [
      "run",
      "tasks.md",
      "--agent",
      `mkdir ../../alone || touch ../../twice; echo $$ > ../../agent; ${waitFor("go")}; ${WORK}; rmdir ../../alone`,
    ];
    const first = shop.launch(args);
    await pidIn(shop, "agent");
    first.child.kill("SIGKILL");
    const second = await first.ended.then(() => shop.launch(args));
    await eventually(() => assert.match(second.errors(), /still at work on "csv"/));
    shop.write({ "../go": "" });
    assert.deepEqual([(await second.ended).status, existsSync(join(shop.path, "../twice"))], [0, false]);
  });

  it("takes up a task that is added while it runs", async () => {
    const shop = shopWith({ "tasks.md": listOf(item("csv")) });
    const running = shop.launch([
      "run",
      "tasks.md",
      "--agent",
      `${WORK}; touch ../../$ORCHPLAN_TASK; ${waitFor("mail")}`,
    ]);
    await eventually(() => shop.read("../csv"));
    shop.write({ "tasks.md": "Half typed." });
    await eventually(() => assert.match(running.errors(), /No task list/));
    shop.write({ "tasks.md": listOf(item("csv"), item("mail")) });
    assert.deepEqual([(await running.ended).status, shop.states()], [0, "csv:done mail:done"]);
  });
});
