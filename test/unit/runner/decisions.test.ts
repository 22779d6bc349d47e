import fc from "fast-check";
import assert from "node:assert/strict";
import {
  brief,
  commitMessageOf,
  couldConflict,
  editRulesOf,
  isOwnTick,
  roundsOf,
  safeName,
  scopeFailure,
  tasksToRun,
  tasksToStart,
  validationOf,
} from "../../../server/src/runner";
import { list, planOf, scoped, task, team } from "../../support/engine";
import { exampleOf, paths } from "../../support/formats";
import { FAILED, LANDED, runOf, WORKING } from "../../support/runInMemory";

const idsOf = (tasks) => tasks.map(({ id }) => id).join(" ");
const taskOf = ({ standing }, id) => standing.plan.tasks.find((each) => each.id === id);

describe("what a run takes up", () => {
  const text = list(
    scoped("lone"),
    scoped("a"),
    scoped("b", "depends_on: a"),
    team("team", [scoped("x"), scoped("y")]),
  );

  it("is every ready worker for start, and a failed task only by name", () => {
    const { standing, facts } = runOf(text, { lone: FAILED });
    const started = (...ids) => idsOf(tasksToStart(standing, facts, ids));
    assert.deepEqual([started(), started("lone"), started("team")], ["a x y", "lone", "x y"]);
    assert.throws(() => started("b"), /"b" cannot start\. It waits for "a"/);
  });

  it("is its own unfinished work for run, then the longest chain, and never a person's work", () => {
    const { standing, facts } = runOf(text, { x: { ...WORKING, belongsToRunner: true }, y: WORKING });
    assert.equal(idsOf(tasksToRun(standing, facts)), "x a lone");
  });

  it("stays within cap and max_tasks", () => {
    const { standing } = runOf(list("cap: 2, max_tasks: 3", ...[..."abcd"].map((id) => scoped(id))));
    assert.deepEqual(roundsOf(standing, 4), [["a", "b"], ["c"]]);
  });
});

describe("what may land", () => {
  it("is no change only for a checkpoint, or a task without a written scope", () => {
    const plan = planOf(list(scoped("a"), scoped("gate", "role: checkpoint"), task("loose")));
    const kinds = plan.tasks.map((each) => scopeFailure(each, editRulesOf(plan, each), plan.files, [])?.kind);
    assert.deepEqual(kinds, ["empty", undefined, undefined]);
  });

  it("is validated as its orchestrator asks when it is the last subtask", () => {
    const text = list(team("team", [scoped("x", "validation: own"), scoped("y")], "validation: whole"));
    const commands = [{}, { y: LANDED }].map((stored) => validationOf(taskOf(runOf(text, stored), "x")));
    assert.deepEqual(commands, [["own"], ["own", "whole"]]);
  });

  it("has a subject of one short line, and keeps a long title in the body", () => {
    const title = `Cost $& {id}\n${"long ".repeat(20)}end.`;
    const [subject, , body] = commitMessageOf({ id: "a", title }).split("\n");
    assert.ok(subject.length <= 72);
    assert.equal(body, `a: Cost $& {id} ${"long ".repeat(20)}end`);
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

describe("a brief in a run", () => {
  it("names those at work, what its dependencies changed, the run's check, and why it did not land", () => {
    const text = list(scoped("base"), scoped("a", "depends_on: base"), scoped("busy"), scoped("idle"));
    const run = runOf(text, { base: { landed: { changed: ["base/x.ts"] } }, a: FAILED, busy: WORKING });
    const context = { ...run, written: run.plan, record: { ...run.record, check: "npm test" } };
    const written = brief(run.standing.plan, taskOf(run, "a"), undefined, { run: context });
    assert.match(written, /It broke[^]*`base` \(Do base\), which changed `base\/x\.ts`[^]*`busy`[^]*npm test/);
    assert.doesNotMatch(written, /idle/);
  });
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
