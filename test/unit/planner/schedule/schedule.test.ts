import assert from "node:assert/strict";
import { limits } from "../../../../server/src/planner/limits";
import { analysisOf, list, orchPlanOf, planOf, scoped, task, team, wavesOf } from "../../../support/engine";

const rival = (id, ...metadata) => task(id, "scope: shared", ...metadata);
const reasons = (text) => Object.fromEntries([...planOf(text).omissions].map(([{ id }, { reason }]) => [id, reason]));
const many = (count, make) => ["Use $select:", ...Array.from({ length: count }, (_, index) => make(index))].join("\n");

describe("scheduling", () => {
  it("ranks rivals by role, unlocks, being related, and source order", () => {
    const text = list(
      rival("last"),
      rival("related"),
      rival("unlocks"),
      rival("glue", "role: integration"),
      rival("api", "role: contract"),
      scoped("z", "depends_on: unlocks", "related_to: related"),
    );
    assert.equal(wavesOf(text), "api | glue | unlocks | related z | last");
  });

  it("lists a wave by role, then source order", () =>
    assert.equal(wavesOf(list(scoped("a"), scoped("b", "role: checkpoint"))), "b a"));

  it("lets rank give way to a plan with fewer waves", () => {
    assert.equal(
      wavesOf(
        list(rival("api", "role: contract"), rival("a"), scoped("b", "depends_on: a"), scoped("c", "depends_on: b")),
      ),
      "a | api b | c",
    );
  });

  it("finds the two waves of a ring that first fit spreads over three, beyond 20 tasks too", () => {
    const ring = (index) => task(`n${index}`, `scope: edge${index}, edge${(index + 1) % 30}`);
    const order = [
      0,
      3,
      ...Array.from({ length: 30 }, (_, index) => index).filter((index) => index !== 0 && index !== 3),
    ];
    assert.equal(planOf(list(...order.map(ring))).top.waves.length, 2);
  });

  it("keeps the best ranked of the wave that max_tasks cuts, and counts an orchestrator as one", () => {
    const text = list(
      team("t", [scoped("x"), scoped("y")]),
      scoped("a", "depends_on: t"),
      scoped("b", "depends_on: t"),
      scoped("c", "depends_on: b"),
    );
    assert.deepEqual([wavesOf(text, { maxTasks: 2 }), wavesOf(text, { maxTasks: 0 })], ["t | b", ""]);
  });

  it("takes cap from the flag, then the directive, then the default", () => {
    const capOf = (directive, options) => planOf(`Use $select ${directive}\n- A`, options).cap;
    assert.deepEqual(
      [
        capOf("cap: 2", { cap: 3 }),
        capOf("cap: 2", { defaultCap: 4 }),
        capOf("cap: auto", { defaultCap: 4 }),
        capOf("", { defaultCap: 4 }),
      ],
      [3, 2, Infinity, 4],
    );
  });

  it("resolves a number only to the one id that ends in it", () => {
    assert.equal(wavesOf(list(scoped("b", "depends_on: 2"), scoped("sl-02"), scoped("t-12"))), "sl-02 t-12 | b");
    assert.deepEqual(reasons(list(scoped("b", "depends_on: 2"), scoped("x2"), scoped("y-2"))), { b: "unknown_deps" });
  });

  it("gives a duplicate an id that nothing else claims", () => {
    assert.equal(
      wavesOf(list(scoped("a"), task("a", "scope: x"), scoped("a-2"), scoped("z", "depends_on: a"))),
      "a a-3 a-2 | z",
    );
  });

  it("lifts a dependency between subtasks to their orchestrators", () => {
    const { tasks, waves } = orchPlanOf(list(team("p", [scoped("x", "depends_on: y")]), team("q", [scoped("y")])));
    assert.deepEqual(
      [waves.map((wave) => wave.tasks), tasks[0].depends_on, tasks[0].subtasks[0].depends_on],
      [[["q"], ["p"]], ["q"], []],
    );
  });

  it("finds the cycles that levels make", () => {
    assert.deepEqual(reasons(list(team("t", [scoped("x", "depends_on: t"), scoped("y")]))), { x: "cycle" });
    assert.deepEqual(reasons(list(team("t", [scoped("x")], "depends_on: x"))), { t: "cycle", x: "blocked_task" });
    assert.deepEqual(
      reasons(list(team("t", [scoped("x"), scoped("y", "depends_on: b")]), scoped("b", "depends_on: y"))),
      { t: "cycle", b: "cycle", x: "blocked_task", y: "blocked_task" },
    );
  });

  it("leaves a blocked subtask, and what waits for it, out of a plan that goes on", () => {
    const { tasks, unscheduled } = orchPlanOf(
      list(team("t", [scoped("x", "depends_on: gone"), scoped("y")]), scoped("b", "depends_on: x")),
    );
    assert.deepEqual(
      [tasks.map(({ id }) => id), tasks[0].subtasks.map(({ id }) => id), unscheduled.map(({ id }) => id)],
      [["t"], ["y"], ["x", "b"]],
    );
  });

  it("lets a finished task free its dependants and break a cycle", () => {
    const { findings, plans } = analysisOf(
      `Use $select skip_done: true\n- [x] A\n  - depends_on: b\n${scoped("b", "depends_on: t-1")}`,
    );
    assert.deepEqual([findings, plans[0].placements.size], [[], 1]);
  });

  it("reports a cycle of 10,000 tasks once, in a short message", () => {
    const { findings } = analysisOf(
      many(10_000, (index) => scoped(`n${index}`, `depends_on: n${(index + 1) % 10_000}`, "role: contract")),
    );
    assert.deepEqual(
      findings.map(({ code, message }) => [code, message.length < 1000]),
      [["cycle", true]],
    );
  });
});

describe("limits", () => {
  const nested = (depth) =>
    many(depth, (level) => `- T\n  - agent: orchestrator\n  - subtasks:`.replace(/^/gm, "    ".repeat(level)));
  const beyond = {
    "characters in one document": `${list(scoped("a"))}${"x".repeat(limits.characters)}`,
    "lists in one document": list("- T").repeat(limits.lists + 1),
    "tasks in one document": many(limits.tasks + 1, () => "- T"),
    "levels of subtasks": nested(limits.nesting + 1),
    "dependencies in one list": many(1000, () => scoped("same", "depends_on: same")),
    "characters in one scope entry": list(task("a", `scope: ${"x".repeat(limits.scopeEntryLength + 1)}`)),
    "paths from the braces": list(task("a", `scope: x/${"{a,b}".repeat(40)}`)),
    "characters in one slice": `---\nschema_version: 1\n---\n## A (a)\n~~~yaml\nid: a\ntitle: ${"[".repeat(limits.sliceCharacters)}\n~~~\n`,
    "locked paths in one list": many(300, (index) => task(`n${index}`, "scope: x/{1..999}")),
  };
  for (const [subject, text] of Object.entries(beyond)) {
    it(`refuses too many ${subject} with one finding`, () => {
      const { plans, findings } = analysisOf(text);
      assert.deepEqual([plans, findings.map(({ code }) => code)], [[], ["limit_exceeded"]]);
      assert.ok(findings[0].message.includes(subject), findings[0].message);
    });
  }

  it("plans the deepest nesting that it allows", () =>
    assert.equal(planOf(nested(limits.nesting)).placements.size, limits.nesting));

  it("has no limit for a document without a list", () =>
    assert.deepEqual(analysisOf("x".repeat(limits.characters + 1)).findings, []));
});
