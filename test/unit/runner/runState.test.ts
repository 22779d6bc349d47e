import assert from "node:assert/strict";
import { hasTrouble } from "../../../server/src/runner";
import { list, scoped, task, team } from "../../support/engine";
import { RunInMemory } from "../../support/runInMemory";

const TASKS = list(scoped("a"), task("rival", "scope: a/"), scoped("later", "depends_on: a"), scoped("free"));
const statesOf = ({ state }) => state.tasks.map(({ id, state }) => `${id}:${state}`).join(" ");
const fail = (run) =>
  run.work("a").record([{ kind: "failed", key: "a", failure: { kind: "agent", text: "It broke." }, next: "agent" }]);
const found = (facts) => (run) => Object.assign(run.work("a").worktreeOf("a"), facts);

describe("the state of a run", () => {
  for (const [name, act, states] of [
    ["has not started", () => undefined, "ready waiting waiting"],
    ["has a worktree", (run) => run.work("a"), "running waiting waiting"],
    ["has landed", (run) => run.landByHand("a"), "done ready ready"],
    ["has landed and was reset away", (run) => run.landByHand("a").landings.pop(), "ready waiting waiting"],
    ["has landed and was reverted", (run) => (run.landByHand("a").landings[0].isReverted = true), "held ready waiting"],
    ["was merged by hand", found({ isMerged: true }), "done ready ready"],
    [
      "was merged by hand while a process is at work on it",
      (run) => {
        run.work("a").beginFinish("a");
        run.worktreeOf("a").isMerged = true;
      },
      "running waiting waiting",
    ],
    [
      "was merged by hand, and its worker went on",
      (run) => {
        found({ isMerged: true })(run);
        run.change(() => []).worktreeOf("a").isMerged = false;
      },
      "running waiting waiting",
    ],
    ["has failed", fail, "failed waiting waiting"],
    ["has lost its worktree", found({ hasWorktree: false }), "failed waiting waiting"],
    ["is held with a worktree", (run) => run.work("a").mark("a", "held"), "held waiting waiting"],
    ["is held without one", (run) => run.mark("a", "held"), "held ready waiting"],
  ]) {
    it(`follows for a rival and a dependant when a task ${name}`, () => {
      const run = new RunInMemory(TASKS);
      act(run);
      assert.equal(run.state.tasks.map((each) => each.state).join(" "), `${states} ready`);
      assert.equal(hasTrouble(run.state), states.startsWith("failed"));
    });
  }

  it("names the failure that a task waits for", () => {
    const run = new RunInMemory(list(scoped("a"), scoped("b", "depends_on: a"), scoped("c", "depends_on: b")));
    fail(run);
    assert.deepEqual(
      run.state.tasks.slice(1).map(({ reason }) => reason),
      ['It waits for "a", which has failed.', 'It waits for "b", and so for "a", which has failed.'],
    );
  });

  it("gives an orchestrator the state of its subtasks, and does not count it", () => {
    const run = new RunInMemory(list(team("team", [scoped("a"), scoped("b")]))).work("a");
    assert.equal(statesOf(run), "team:running a:running b:ready");
    const { state } = run.finish("a").landByHand("b");
    assert.deepEqual([statesOf(run), state.finished, state.progress.total], ["team:done a:done b:done", true, 2]);
  });

  it("holds a written scope to its paths and the shared ones, and a task without a scope to nothing but the plan", () => {
    const text = list("shared: [`package.json`]", scoped("a"), task("loose"));
    const straysOf = (id) =>
      new RunInMemory(text).work(id, ["a/x", "package.json", "other", "tasks.md"]).task(id).strays;
    assert.deepEqual([straysOf("a"), straysOf("loose")], [["other", "tasks.md"], ["tasks.md"]]);
  });

  it("has each task's phases in order, and the chain that set its length", () => {
    const { state } = new RunInMemory(
      list(scoped("a"), scoped("b", "depends_on: a"), scoped("c", "depends_on: b")),
    ).run();
    assert.deepEqual(
      state.tasks[1].spans.map(({ phase }) => phase),
      ["preparing", "working", "queued", "checking"],
    );
    assert.deepEqual(state.longestChain, ["a", "b", "c"]);
  });
});

describe("a landing that only the base's history knows", () => {
  const afterEnd = (first, next) =>
    Object.assign(new RunInMemory(next), { landings: new RunInMemory(first).run().landings });
  const feature = (name) => list(scoped(name), scoped("tests", `depends_on: ${name}`));

  it("counts for the same text, whatever its scope has become", () => {
    assert.equal(statesOf(afterEnd(feature("a"), feature("a").replace("a/", "b/"))), "a:done tests:done");
  });

  it("does not count for the same words in a later feature", () => {
    const run = afterEnd(feature("a"), feature("b"));
    assert.equal(statesOf(run), "b:ready tests:waiting");
    assert.equal(statesOf(run.landByHand("b")), "b:done tests:ready");
  });

  it("is done once more when it is marked as open, and then counts again", () => {
    const run = afterEnd(feature("a"), feature("a")).mark("a", "open");
    assert.equal(statesOf(run), "a:ready tests:done");
    assert.deepEqual([statesOf(run.run()), run.landings.length], ["a:done tests:done", 3]);
  });

  it("is done once more past the tick that came with it", () => {
    const text = `skip_done: true\n${scoped("a").replace("- Do", "- [ ] Do")}`;
    const run = afterEnd(list(text), list(text.replace("[ ]", "[x]")));
    assert.equal(statesOf(run.mark("a", "open")), "a:ready");
    assert.throws(() => new RunInMemory(list(text.replace("[ ]", "[x]"))).mark("a", "open"), /no run wrote that/);
  });
});

describe("a task in a list that is edited during its run", () => {
  const feature = (...titles) =>
    `## Phase 1: Setup\n${titles.map((title, n) => `- [ ] T00${n + 1} ${title}\n`).join("")}`;
  const specKit = (text) => new RunInMemory(text, { path: "specs/001-a/tasks.md" });

  it("keeps its state when a list without ids is reordered", () => {
    const [first, second] = ["- Write the parser\n  - scope: a/", "- Write the guide\n  - scope: b/"];
    const run = new RunInMemory(list(first, second));
    const { state } = run.mark(run.state.tasks[0].id, "done").edit(list(second, first));
    assert.deepEqual(
      state.tasks.map((each) => `${each.title}:${each.state}`),
      ["Write the guide:ready", "Write the parser:done"],
    );
  });

  it("may be reworded while the run lasts, but not once it has finished", () => {
    const reworded = TASKS.replace("Do a", "Do something better");
    assert.match(statesOf(new RunInMemory(TASKS).work("a").edit(reworded)), /^a:running/);
    const finished = new RunInMemory(TASKS).mark("rival", "done").run();
    assert.match(statesOf(finished.edit(reworded)), /^a:ready/);
  });

  it("passes nothing to the next feature in the same file, even if the last one was left unfinished", () => {
    const run = specKit(feature("Add the cart in src/a.ts", "Add the till in src/b.ts"))
      .mark("t001", "done")
      .work("t002");
    run.edit(feature("Send mail from lib/mail.py", "Describe it in docs/mail.md"));
    assert.deepEqual([statesOf(run), run.state.orphans.map(({ id }) => id)], ["t001:ready t002:waiting", ["t002"]]);
  });

  it("passes nothing to a task that takes its number", () => {
    const titles = ["Add src/a.ts", "Add src/b.ts", "Add src/c.ts", "Add src/d.ts"];
    const run = specKit(feature(...titles)).mark("t001", "done");
    assert.equal(run.edit(feature("Add src/new.ts", ...titles)).state.tasks[0].state, "ready");
  });

  it("gets its state back when it is cut and pasted", () => {
    const run = new RunInMemory(TASKS).mark("free", "done").work("a");
    const before = statesOf(run);
    run.edit(list(scoped("other"))).change(() => []);
    assert.equal(statesOf(run.edit(TASKS)), before);
  });
});
