import assert from "node:assert/strict";
import { advise } from "../../../../server/src/planner/insight/advice";
import { headline } from "../../../../server/src/planner/insight/summary";
import { next } from "../../../../server/src/runner/next";
import { replan } from "../../../../server/src/planner/schedule/plan";
import {
  edited,
  fixed,
  list,
  planOf,
  scoped,
  showWaves,
  task,
  team,
  underlined,
  warningsOf,
  wavesOf,
} from "../../../support/engine";

const ticking = (text, ...ids) => ids.reduce((result, id) => result.replace(`- Do ${id}\n`, `- [x] Do ${id}\n`), text);
const skipping = (text) => text.replace("\n", "\nskip_done: true\n");

describe("ticked tasks", () => {
  const text = ticking(list(scoped("a"), scoped("b"), scoped("c", "depends_on: a")), "a", "b");

  it("get one note without skip_done, and its fix leaves them out", () => {
    assert.deepEqual(underlined(text, "ticked_task"), ["Do a"]);
    assert.equal(fixed(text, "ticked_task"), skipping(text));
    assert.equal(wavesOf(fixed(text.replace(/^(?=.)/gm, "> "), "ticked_task")), "c");
  });

  it("get none where the list has chosen", () =>
    assert.deepEqual(underlined(text.replace(":", ": skip_done: false"), "ticked_task"), []));

  const parent = skipping(list(team("t", [scoped("x"), scoped("y")]), scoped("z", "depends_on: t")));

  it("finish their orchestrator", () => assert.equal(wavesOf(ticking(parent, "x", "y")), "z"));

  it("warn of an open box under them", () => {
    const mixed = ticking(parent, "t").replace("- Do y", "- [ ] Do y");
    assert.deepEqual(underlined(mixed, "unfinished_subtask"), ["Do y"]);
    assert.equal(wavesOf(fixed(mixed, "unfinished_subtask", "Untick")), "t | z");
    assert.equal(fixed(mixed, "unfinished_subtask", "Tick"), ticking(parent, "t", "y"));
  });

  it("are counted apart in the headline, as stranded ones are", () => {
    assert.equal(headline(planOf(skipping(text))), "1 task · 1 wave · 2 done");
    assert.equal(headline(planOf(list(scoped("a"), scoped("b", "depends_on: gone")))), "1 of 2 tasks · 1 wave");
  });
});

describe("a state given from outside", () => {
  const plan = planOf(list(scoped("a"), task("b", "scope: a/b.ts", "role: contract"), scoped("c", "depends_on: a")));
  const withA = (override) => replan(plan, { states: new Map([["a", override]]) });

  it("puts work under way first", () => assert.equal(showWaves(withA({ state: "under-way" }).top), "a | b c"));

  it("frees a held task's locks, unless it has work somewhere", () => {
    const kinds = (override) => next(withA(override)).waiting.map(({ id, reason }) => `${id} ${reason.kind}`);
    assert.deepEqual(kinds({ state: "held" }), ["a held", "c blocked_task"]);
    assert.deepEqual(kinds({ state: "held", keepsLocks: true }), ["b lock", "a held", "c blocked_task"]);
  });
});

describe("subtasks that other work must run between", () => {
  it("become siblings at their own level, with one note and no warning", () => {
    const inner = team("t", [scoped("x"), scoped("y", "depends_on: b")], "scope: t/");
    const text = list(team("top", [inner, scoped("b", "depends_on: x")], "scope: top/"));
    const plan = planOf(text);
    assert.equal(showWaves([...plan.inner.values()][0]), "x | b | y | t");
    assert.deepEqual([underlined(text, "promoted_subtasks"), warningsOf(text)], [["t"], []]);
  });
});

describe("shared files", () => {
  const text = list(task("a", "scope: a/, package.json"), task("b", "scope: b/, package.json"));

  it("lock nothing", () => assert.deepEqual([wavesOf(text), wavesOf(text, { shared: ["*.json"] })], ["a | b", "a b"]));

  it("are advised for a manifest, with a fix that comes true", () => {
    const { fix, after } = advise(planOf(text)).find(({ kind }) => kind === "shared");
    assert.deepEqual([after, wavesOf(edited(text, fix.edits))], [1, "a b"]);
  });

  it("are not advised for a source file", () =>
    assert.ok(advise(planOf(text.replaceAll("package.json", "src/cart.ts"))).every(({ kind }) => kind !== "shared")));
});
