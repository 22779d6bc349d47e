import assert from "node:assert/strict";
import { why } from "../../../../server/src/planner/insight/why";
import { next } from "../../../../server/src/runner/next";
import { analysisOf, orchPlanOf, planOf } from "../../../support/engine";
import { paths, readerOf } from "../../../support/formats";

const read = readerOf("beads");
/** `links` are "type target". */
const issue = (id, links = [], more = {}) => {
  const dependencies = links.map((link) => link.split(" ")).map(([type, depends_on_id]) => ({ type, depends_on_id }));
  return JSON.stringify({ id, title: `Add src/${id}.ts`, status: "open", issue_type: "task", dependencies, ...more });
};
const epic = (id, links = [], more = {}) => issue(id, links, { issue_type: "epic", ...more });
const closed = { status: "closed" };

describe("beads", () => {
  const cases = {
    "blocks gates": [[issue("a", ["blocks b"]), issue("b")], "b | a"],
    "a closed issue frees its dependants": [[issue("a", ["blocks b"]), issue("b", [], closed)], "a"],
    "parent-child does not gate": [[issue("a"), issue("b", ["parent-child a"])], "a b"],
    "an epic is not work": [[epic("e"), issue("a", ["parent-child e"])], "a"],
    "to wait for an epic is to wait for its work": [
      [issue("b", ["blocks e"]), epic("e"), issue("a", ["parent-child e"])],
      "a | b",
    ],
    "what blocks an epic blocks its work": [
      [epic("e", ["blocks b"]), issue("a", ["parent-child e"]), issue("b")],
      "b | a",
    ],
    "conditional-blocks gates": [[issue("a", ["conditional-blocks b"]), issue("b")], "b | a"],
    "waits-for waits for the other's children, and not for the other": [
      [issue("a", ["waits-for p"]), issue("p", [], { status: "blocked" }), issue("c", ["parent-child p"])],
      "c | a",
    ],
    "a child that waits for its parent's children waits for the others": [
      [epic("e"), issue("a", ["parent-child e", "waits-for e"]), issue("b", ["parent-child e"])],
      "b | a",
    ],
    "work under way comes first and keeps its locks": [
      [issue("a", [], { priority: 0 }), issue("b", [], { title: "Edit src/a.ts", status: "hooked" })],
      "b | a",
    ],
    "a date that has passed defers nothing": [[issue("a", [], { defer_until: "2001-01-01T00:00:00Z" })], "a"],
    "a comment means nothing": [["// exported by hand", issue("a")], "a"],
    "a closed epic blocks nothing": [
      [issue("b", ["blocks e"]), epic("e", [], closed), issue("a", ["parent-child e"])],
      "b a",
    ],
    "an epic and its children make no cycle": [
      [epic("e", ["blocks a", "blocks b"]), issue("a", ["parent-child e", "blocks e"]), issue("b", ["parent-child e"])],
      "a b",
    ],
    "parents in a circle count as none": [[issue("a", ["parent-child b"]), issue("b", ["parent-child a"])], "a b"],
    "a deleted issue is skipped, and so are links to it": [
      [issue("a", ["blocks b"]), issue("b", [], { status: "tombstone" })],
      "a",
    ],
    "the lower priority goes first": [
      [issue("a", [], { title: "A", priority: 2 }), issue("b", [], { title: "B", priority: 0 })],
      "b | a",
    ],
    "blank lines and other records mean nothing": [[issue("a"), "", '{"_type":"memory","key":"k"}'], "a"],
  };
  for (const [name, [lines, expected]] of Object.entries(cases))
    it(name, () => {
      const { waves, findings } = read(lines.join("\n"));
      assert.deepEqual([waves, findings], [expected, []]);
    });

  const path = paths.beads;
  const held = {
    'Its status is "deferred".': [issue("a", [], { status: "deferred" })],
    'Its status is "blocked".': [issue("a", [], { status: "blocked" })],
    "It is pinned.": [issue("a", [], { pinned: true })],
    "It is deferred until 2999-01-01.": [epic("e", [], { defer_until: "2999-01-01" }), issue("a", ["parent-child e"])],
    'Its parent "e" is deferred.': [epic("e", [], { status: "deferred" }), issue("a", ["parent-child e"])],
    'It waits for "external:shop:tax", which lies in another project.': [issue("a", ["blocks external:shop:tax"])],
    "It is an open epic with no work in it, so it blocks until it is closed.": [epic("a")],
    "It is an open gate with no work in it, so it blocks until it is closed.": [issue("a", [], { issue_type: "gate" })],
  };
  for (const [sentence, lines] of Object.entries(held))
    it(`holds an issue, and what waits for it: ${sentence}`, () => {
      const plan = planOf([...lines, issue("b", ["blocks a"])].join("\n"), { path });
      const reasons = plan.tasks.map((task) => why(plan, task)).map(({ kind, sentence }) => `${kind}: ${sentence}`);
      assert.deepEqual(reasons, [`held: ${sentence}`, 'blocked_task: It waits for "a", which is held.']);
      assert.deepEqual([plan.findings, next(plan, ["a"]).ready[0].id], [[], "b"]);
    });

  it("checks a chain of large epics without spelling out its edges, and refuses to export them", () => {
    const lines = [0, 1, 2].flatMap((step) => [
      epic(`e${step}`, step > 0 ? [`blocks e${step - 1}`] : []),
      ...Array.from({ length: 520 }, (_, index) =>
        issue(`t${step}-${index}`, [`parent-child e${step}`], { title: "T" }),
      ),
    ]);
    const plan = planOf(lines.join("\n"), { path, assumeDisjoint: true });
    assert.deepEqual([plan.top.waves.length, plan.graph.all.length, plan.graph.gates.length], [3, 0, 2]);
    assert.equal(next(plan).waiting[0].reason.text, 'It waits for "t0-0", "t0-1", "t0-2" and 517 more.');
    assert.throws(() => plan.graph.enforceEdgeLimit(), /500,000 dependencies/);
  });

  it("gives the many blockers of an epic to all its work", () => {
    const blockers = [..."abcdefghij"];
    const lines = [
      epic(
        "z",
        blockers.map((id) => `blocks ${id}`),
      ),
      issue("x", ["parent-child z"]),
    ];
    const { tasks } = orchPlanOf([...lines, ...blockers.map((id) => issue(id))].join("\n"), { path });
    assert.deepEqual(tasks[0].depends_on, blockers);
  });

  it("finds a cycle between epics", () => {
    const lines = [
      epic("e", ["blocks f"]),
      epic("f", ["blocks e"]),
      issue("a", ["parent-child e"]),
      issue("b", ["parent-child f"]),
    ];
    assert.deepEqual(read(lines.join("\n")).findings, ["cycle: f"]);
  });

  it("names what is wrong with a file of another name", () =>
    assert.match(analysisOf(`# export\n${issue("a")}`, { path: "old.jsonl" }).refusal.message, /cannot start with #/));

  it("says that an indented array is not one issue to a line", () =>
    assert.match(analysisOf(`[\n${issue("a")}\n]`, { path }).refusal.message, /each issue must have one line/));

  it("turns related and discovered-from into related_to", () => {
    const { orchPlan, waves } = read(
      [issue("a", ["related b", "discovered-from c"]), issue("b"), issue("c")].join("\n"),
    );
    assert.deepEqual([orchPlan.tasks[0].related_to, waves], [["b", "c"], "a b c"]);
  });

  it("underlines an unknown blocker on its own line", () =>
    assert.deepEqual(read([issue("a"), issue("b", ["blocks zz"])].join("\r\n")).findings, ["unknown_deps: zz"]));
});
