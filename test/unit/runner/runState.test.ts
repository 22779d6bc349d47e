import assert from "node:assert/strict";
import { hasTrouble } from "../../../server/src/runner";
import { list, scoped, task, team } from "../../support/engine";
import { FAILED, LANDED, runOf, WORKING } from "../../support/runInMemory";

const TASKS = list(scoped("a"), task("rival", "scope: a/"), scoped("later", "depends_on: a"), scoped("free"));
const changing = (...paths) => ({ changes: paths.map((path) => ({ path, change: "modified" })) });

describe("the state of a run", () => {
  for (const [name, stored, found, states] of [
    ["has not started", {}, {}, "ready waiting waiting"],
    ["has a worktree", WORKING, {}, "running waiting waiting"],
    ["has landed", LANDED, {}, "done ready ready"],
    ["was merged by hand", WORKING, { isMerged: true }, "done ready ready"],
    [
      "was merged by hand while its agent works on",
      WORKING,
      { isMerged: true, isBusy: true },
      "running waiting waiting",
    ],
    ["has failed", FAILED, {}, "failed waiting waiting"],
    ["has lost its worktree", WORKING, { hasWorktree: false }, "failed waiting waiting"],
    ["is held with a worktree", { ...WORKING, mark: "held" }, {}, "held waiting waiting"],
    ["is held without one", { mark: "held" }, {}, "held ready waiting"],
  ]) {
    it(`follows for a rival and a dependant when a task ${name}`, () => {
      const { state } = runOf(TASKS, { a: stored }, { a: found });
      assert.equal(state.tasks.map((each) => each.state).join(" "), `${states} ready`);
      assert.equal(hasTrouble(state), states.startsWith("failed"));
    });
  }

  it("names the failure that a task waits for", () => {
    const { state } = runOf(list(scoped("a"), scoped("b", "depends_on: a"), scoped("c", "depends_on: b")), {
      a: FAILED,
    });
    assert.deepEqual(
      state.tasks.slice(1).map(({ reason }) => reason),
      ['It waits for "a", which has failed.', 'It waits for "b", and so for "a", which has failed.'],
    );
  });

  it("gives an orchestrator the state of its subtasks, and does not count it", () => {
    const text = list(team("team", [scoped("a"), scoped("b")]));
    assert.equal(runOf(text, { a: WORKING }).states, "team:running a:running b:ready");
    const { states, state } = runOf(text, { a: LANDED, b: LANDED });
    assert.deepEqual([states, state.finished, state.progress.total], ["team:done a:done b:done", true, 2]);
  });

  it("holds a written scope to its paths and the shared ones, and a task without a scope to nothing but the plan", () => {
    const text = list("shared: [`package.json`]", scoped("a"), task("loose"));
    const straysOf = (id) =>
      runOf(text, { [id]: WORKING }, { [id]: changing("a/x", "package.json", "other", "tasks.md") }).state.tasks.find(
        (each) => each.id === id,
      ).strays;
    assert.deepEqual([straysOf("a"), straysOf("loose")], [["other", "tasks.md"], ["tasks.md"]]);
  });
});

describe("a task in a list that is edited during its run", () => {
  const feature = (...titles) =>
    `## Phase 1: Setup\n${titles.map((title, n) => `- [ ] T00${n + 1} ${title}\n`).join("")}`;
  const specKit = (text, stored) => runOf(text, stored, {}, { path: "specs/001-a/tasks.md" });

  it("keeps its state when a list without ids is reordered", () => {
    const [first, second] = ["- Write the parser\n  - scope: a/", "- Write the guide\n  - scope: b/"];
    const [{ id }] = runOf(list(first, second)).plan.tasks;
    const { state } = runOf(list(first, second), { [id]: LANDED }).edited(list(second, first));
    assert.deepEqual(
      state.tasks.map((each) => `${each.title}:${each.state}`),
      ["Write the guide:ready", "Write the parser:done"],
    );
  });

  it("may be reworded while the run lasts, but not once it has finished", () => {
    const reworded = TASKS.replace("Do a", "Do something better");
    assert.match(runOf(TASKS, { a: WORKING }).edited(reworded).states, /^a:running/);
    assert.match(
      runOf(TASKS, { a: LANDED, rival: LANDED, later: LANDED, free: LANDED }).edited(reworded).states,
      /^a:ready/,
    );
  });

  it("passes nothing to the next feature in the same file, even if the last one was left unfinished", () => {
    const run = specKit(feature("Add the cart in src/a.ts", "Add the till in src/b.ts"), {
      t001: LANDED,
      t002: WORKING,
    });
    const { states, state } = run.edited(feature("Send mail from lib/mail.py", "Describe it in docs/mail.md"));
    assert.deepEqual([states, state.orphans.map(({ id }) => id)], ["t001:ready t002:waiting", ["t002"]]);
  });

  it("passes nothing to a task that takes its number", () => {
    const titles = ["Add src/a.ts", "Add src/b.ts", "Add src/c.ts", "Add src/d.ts"];
    const { state } = specKit(feature(...titles), { t001: LANDED }).edited(feature("Add src/new.ts", ...titles));
    assert.equal(state.tasks[0].state, "ready");
  });

  it("gets its state back when it is cut and pasted", () => {
    const run = runOf(TASKS, { free: LANDED, a: WORKING });
    assert.equal(run.edited(list(scoped("other"))).edited(TASKS).states, run.states);
  });
});
