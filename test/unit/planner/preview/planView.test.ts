import assert from "node:assert/strict";
import { lockMap } from "../../../../server/src/drawing/lockMap";
import { summaryLine } from "../../../../server/src/drawing/summary";
import { list, scoped, task, team } from "../../../support/engine";
import { previewOf, viewOf } from "../../../support/preview";

const ARROWS = { solid: "→", dashed: "⇢", broken: "✕" };

/** "Wave 1: a b(Wave 1: c) | Wave 2: d; a→d" */
function show({ columns, edges }) {
  const card = ({ id, inner, note }) => id + (inner ? `(${show(inner.graph)})` : "") + (note ? `[${note}]` : "");
  const drawn = columns.map(({ title, cards }) => `${title}: ${cards.map(card).join(" ")}`).join(" | ");
  return [drawn, ...edges.map(({ from, to, style }) => from + ARROWS[style] + to)].join("; ");
}

describe("a plan's graph", () => {
  for (const [name, text, expected] of [
    ["a dependency written twice", list(scoped("a"), scoped("b", "depends_on: [a, a]")), "Wave 1: a | Wave 2: b; a→b"],
    ["a lock", list(task("a", "scope: x"), task("b", "scope: x/y")), "Wave 1: a | Wave 2: b; a⇢b"],
    ["a missing scope", list(scoped("a"), task("b")), "Wave 1: a | Wave 2: b[No scope: runs alone]; a⇢b"],
    [
      "a dependency on another's subtask",
      list(team("a", [scoped("b"), scoped("c", "depends_on: b")]), scoped("d", "depends_on: b")),
      "Wave 1: a(Wave 1: b | Wave 2: c; b→c) | Wave 2: d; a→d",
    ],
    [
      "a cycle, and what it blocks",
      list(scoped("a", "depends_on: b"), scoped("b", "depends_on: a"), scoped("c", "depends_on: b")),
      'Not scheduled: a[Caught in a cycle] b[Caught in a cycle] c[Blocked by "b"]; b✕a; a✕b; b→c',
    ],
    ["a task that waits for itself", list(scoped("a", "depends_on: a")), "Not scheduled: a[Caught in a cycle]; a✕a"],
    ["an unknown dependency", list(scoped("a", "depends_on: zz")), 'Not scheduled: a[Unknown id "zz"]'],
    [
      "finished and cut tasks",
      list("skip_done: true", "max_tasks: 1", "- [x] Old\n  - id: a", scoped("b", "depends_on: a"), scoped("c")),
      "Wave 1: b | Past max_tasks: c | Done: a",
    ],
  ]) {
    it(`shows ${name}`, () => assert.equal(show(viewOf(text).graph), expected));
  }

  it("knows which written dependency an edge between orchestrators stands for", () => {
    const { graph } = viewOf(list(team("a", [scoped("b")]), team("c", [scoped("d", "depends_on: b")])));
    assert.deepEqual(graph.edges[0].written, { task: "d", dependency: "b" });
  });

  it("says 'fewest possible' only when that is proven", () => {
    const { summary } = viewOf(list(task("a", "scope: x"), task("b", "scope: x")));
    assert.equal(summaryLine(summary), "2 tasks · 2 waves, fewest possible · widest 1 · 1 by dependencies alone");
    assert.doesNotMatch(summaryLine({ ...summary, fewestPossible: false }), /fewest/);
  });

  it("falls back to the last list when the one asked for is gone", () => {
    const { list: index, plan } = previewOf("orchplan/preview", { text: list(scoped("a")), list: 3 });
    assert.deepEqual([index, plan.tasks[0].id], [0, "a"]);
  });

  it("refuses more tasks than can be drawn", () => {
    const text = list(...Array.from({ length: 5001 }, (_, index) => scoped(`t${index}`)));
    assert.match(previewOf("orchplan/preview", { text }).refusal, /at most 5,000 tasks/);
  });
});

describe("the lock map", () => {
  /** A row is "entry: holder! (inside)!", where ! marks a collision and = a shared file. */
  const rows = (text: string) =>
    lockMap(viewOf(text).tasks).map(({ entry, marks }) => {
      const cells = [...marks].map(
        ([id, { kind, collides }]) =>
          ({ holds: id, inside: `(${id})`, shares: `${id}=` })[kind] + (collides ? "!" : ""),
      );
      return `${entry}: ${cells.join(" ")}`;
    });

  for (const [name, tasks, expected] of [
    ["equal entries", [task("a", "scope: x"), task("b", "scope: x")], ["x: a! b!"]],
    ["one entry inside another", [task("a", "scope: x/y"), task("b", "scope: x")], ["x: b! (a)!", "x/y: a"]],
    ["names that only start alike", [task("a", "scope: api"), task("b", "scope: api-v2")], ["api: a", "api-v2: b"]],
    ["braces", [task("a", "scope: `{x,y}/**`"), task("b", "scope: y/z")], ["{x,y}/**: a! (b)!", "y/z: b"]],
    ["a missing scope", [scoped("a"), task("b")], ["(no scope): b! (a)!", "a: a"]],
    ["an orchestrator's own subtasks", [team("a", [task("b", "scope: x/y")], "scope: x")], ["x: a", "x/y: b"]],
    ["exclusions", [task("a", "scope: [x, `!z`]"), task("b", "scope: [y, `!z`]")], ["x: a", "y: b"]],
    ["finished tasks", ["skip_done: true", "- [x] Old\n  - scope: x", task("b", "scope: x")], ["x: b"]],
    ["a shared file", ["shared: [p.json]", task("a", "scope: p.json"), task("b", "scope: p.json")], ["p.json: a= b="]],
  ] as const) {
    it(`reads ${name}`, () => assert.deepEqual(rows(list(...tasks)), expected));
  }
});

describe("the notice after a change of dependency", () => {
  const chain = [scoped("a"), scoped("b", "depends_on: [a]")];
  for (const [change, tasks, title] of [
    ["remove b a", chain, '"b" no longer waits for "a". The plan takes 1 wave instead of 2.'],
    ["add c a", [...chain, scoped("c")], '"c" now waits for "a".'],
    [
      "remove c a",
      [...chain, scoped("c", "depends_on: [a, b]")],
      'The dependency is gone, but "c" still waits for "a", because it depends on "b".',
    ],
  ] as const) {
    it(`says what "${change}" really does`, () => {
      const [action, task, dependency] = change.split(" ");
      const offer = previewOf("orchplan/preview/dependency", { text: list(...tasks), action, task, dependency });
      assert.equal(offer.title, title);
    });
  }
});

describe("the outlook", () => {
  it("keeps shared files unlocked for every number of agents", async () => {
    const text = list("shared: [p.json]", task("a", "scope: p.json"), task("b", "scope: p.json"));
    const { caps } = await previewOf("orchplan/preview/outlook", { text });
    assert.deepEqual(caps.at(-1), { cap: 2, waves: 1 });
  });

  it("leaves out what a run has finished, and what waits for a failed task", async () => {
    const text = list(scoped("a"), scoped("b"), scoped("c", "depends_on: b"), scoped("d"), scoped("e"));
    const progress = [
      { id: "a", state: "done" },
      { id: "b", state: "failed", worktree: "/b" },
    ];
    const { caps } = await previewOf("orchplan/preview/outlook", { text, progress });
    assert.deepEqual(caps[0], { cap: 1, waves: 2 });
  });

  it("gives the waves for each number of agents, up to the number that can be kept busy", async () => {
    const text = list("cap: 2", ...["a", "b", "c", "d"].map((id) => scoped(id)));
    const { caps } = await previewOf("orchplan/preview/outlook", { text });
    assert.deepEqual(
      caps.map(({ cap, waves }) => `${cap}:${waves}`),
      ["1:4", "2:2", "3:2", "4:1"],
    );
  });
});
