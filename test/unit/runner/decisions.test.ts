import fc from "fast-check";
import assert from "node:assert/strict";
import { couldConflict, isOwnTick, roundsOf, safeName, tasksToStart, validationOf } from "../../../server/src/runner";
import { list, planOf, scoped, task, team } from "../../support/engine";
import { exampleOf, paths } from "../../support/formats";
import { RunInMemory, turnOf } from "../../support/runInMemory";

const FAILING = turnOf({ ending: { kind: "failed", text: "broke" } });

describe("what a run takes up", () => {
  const text = list(
    scoped("lone"),
    scoped("a"),
    scoped("b", "depends_on: a"),
    team("team", [scoped("x"), scoped("y")]),
  );

  it("is every ready worker for start, and a failed task only by name", () => {
    const run = new RunInMemory(text);
    run.carryOut(run.beginStart("lone"), { prepare: () => ({ kind: "setup", text: "It broke." }) });
    const started = (...ids) =>
      tasksToStart(run.situation, ids)
        .map(({ id }) => id)
        .join(" ");
    assert.deepEqual([started(), started("lone"), started("team")], ["a x y", "lone", "x y"]);
    assert.throws(() => started("b"), /"b" cannot start\. It waits for "a"/);
  });

  it("is its own unfinished work for run, then the longest chain, and never a person's work", () => {
    const run = new RunInMemory(text).work("x").mark("x", "open").work("y");
    const turns = [];
    run.run({ turn: (id) => turns.push(id) && FAILING }, { jobs: 1, retries: 0 });
    assert.deepEqual(turns, ["x", "a", "lone"]);
  });

  it("stays within cap and max_tasks", () => {
    const { situation } = new RunInMemory(list("cap: 2, max_tasks: 3", ...[..."abcd"].map((id) => scoped(id))));
    assert.deepEqual(roundsOf(situation.states, 4), [["a", "b"], ["c"]]);
  });
});

describe("what may land", () => {
  it("is no change only for a checkpoint, or on the agent's word", () => {
    const run = new RunInMemory(list(scoped("a"), scoped("gate", "role: checkpoint"), task("loose"), scoped("said")));
    const turn = (id) =>
      turnOf({ writes: [], says: id === "said" ? "It is there.\nOutcome: unchanged" : "", conversation: undefined });
    const outcomes = run.run({ turn }).state.tasks.map(({ failure, doneBecause }) => failure?.kind ?? doneBecause);
    assert.deepEqual(outcomes, ["empty", "unchanged", undefined, "unchanged"]);
    assert.equal(new RunInMemory(list(task("loose"))).run({ turn }).task("loose").failure.kind, "empty");
  });

  it("is validated as its orchestrator asks when it is the last subtask", () => {
    const run = new RunInMemory(list(team("team", [scoped("x", "validation: own"), scoped("y")], "validation: whole")));
    const commands = () => validationOf(run.situation.states.tasks.get("x"));
    assert.deepEqual(commands(), ["own"]);
    run.landByHand("y");
    assert.deepEqual(commands(), ["own", "whole"]);
  });

  for (const [kind, id, tick] of [
    ["spec-kit", "t002", (text) => text.replace("[ ] T002", "[X] T002")],
    ["kiro", "1.2", (text) => text.replace("[ ] 1.2", "[x] 1.2")],
    ["openspec", "1.2", (text) => text.replace("[ ] 1.2", "[x] 1.2")],
    ["headings", "1", (text) => text.replace("- [ ]", "- [x]")],
    ["beads", "shop-2", (text) => text.replace(/(shop-2.*?)"open"/, '$1"closed"')],
    ["task-master", "2.1", (text) => text.replace(/(Add the order model[^]*?)"pending"/, '$1"done"')],
    ["slices", "sl-2", (text) => text.replace("status: open", "status: closed")],
  ]) {
    it(`leaves out a worker's own tick in ${kind}, and no other edit`, () => {
      const [before, options] = [exampleOf(kind), { path: paths[kind] }];
      const { tasks } = planOf(before, options);
      const [own, after] = [tasks.find((each) => each.id === id), tick(before)];
      assert.notEqual(after, before);
      assert.equal(isOwnTick(own, before, after.replaceAll("\n", "\r\n"), options), true);
      assert.equal(isOwnTick(tasks.at(-1), before, after, options), false);
      assert.equal(isOwnTick(own, before, after.replaceAll(own.title, "Nothing"), options), false);
    });
  }
});

describe("the names and pairs of a run", () => {
  it("gives any id a name of its own that git and Windows take", () => {
    const id = fc.oneof(fc.string({ unit: "binary", maxLength: 60 }), fc.constantFrom("NUL", "com1", "a.lock", ""));
    const property = fc.property(fc.array(id), (ids) => {
      const names = new Set();
      for (const each of ids) names.add(safeName(each, (name) => names.has(name)));
      assert.equal(names.size, ids.length);
      for (const name of names) assert.match(name, /^(?!(nul|com1)$)[a-z\d][a-z\d-]{0,45}$/);
    });
    fc.assert(property, { seed: 12 });
  });

  it("tries a merge only where changes could meet", () => {
    const meets = (ours, theirs) =>
      couldConflict(...[ours, theirs].map((each) => [{ change: each.split(" ")[0], path: each.split(" ")[1] }]));
    assert.deepEqual(
      [
        meets("modified a/x", "deleted a/x"),
        meets("added a", "added a/x"),
        meets("added a/y", "deleted a/x"),
        meets("modified a/y", "deleted a/x"),
        meets("added a/y", "added a/x"),
      ],
      [true, true, true, false, false],
    );
  });
});
