import assert from "node:assert/strict";
import { decisionTrace } from "../../../../server/src/planner/output/trace";
import { importList } from "../../../../server/src/planner/output/selectList";
import { analysisOf, planOf } from "../../../support/engine";
import { readerOf } from "../../../support/formats";

const read = readerOf("slices");
/** Triage adds to a plan what an import leaves out. */
const triage = readerOf("slices", { imports: false });
const slice = (id, ...yaml) =>
  [`## Do ${id} (${id})`, "```yaml", `id: ${id}`, `title: Do ${id}`, ...yaml, "```"].join("\n");
const scoped = (id, ...yaml) => slice(id, `scope: [${id}/]`, ...yaml);
const file = (...slices) => ["---\nschema_version: 1\n---", ...slices].join("\n\n");
const needs = (id, type = "blocks") => `dependencies: [{type: ${type}, depends_on_id: ${id}}]`;
const traceOf = ({ plan }) =>
  Object.fromEntries([...decisionTrace(plan, "SLICES.md:1").matchAll(/^- (\w+): (.*)/gm)].map(([, ...pair]) => pair));

describe("SLICES.md", () => {
  it("plans only leaves that are open and no epic", () => {
    const text = file(
      scoped("p"),
      scoped("a", "parent_id: p"),
      scoped("e", "issue_type: epic"),
      scoped("c", "status: closed"),
      scoped("b", needs("p")),
    );
    const { waves, done, findings } = read(text);
    assert.deepEqual([waves, done, findings], ["a | b", "c", []]);
  });

  it("gates on blocks alone, and ranks by priority", () => {
    const { orchPlan, waves } = read(file(scoped("a", needs("b", "tracks")), scoped("b")));
    assert.deepEqual([waves, orchPlan.tasks[0].related_to], ["a b", ["b"]]);
    assert.equal(read(file(slice("a"), slice("b", "priority: 3"), slice("c", "priority: P1"))).waves, "c | b | a");
  });

  it("takes verification as a list or as lines, and subtasks as a checklist", () => {
    const text = file(
      scoped("a", "verification: [npm test]", "subtasks: [one, two]"),
      scoped("b", "verification: |", "  make", "  make check"),
    );
    const [a, b] = read(text).orchPlan.tasks;
    assert.deepEqual(
      [a.validation, a.subtasks, a.description, b.validation],
      [["npm test"], [], "one\ntwo", ["make", "make check"]],
    );
  });

  it("infers a scope from the text, location or verification", () => {
    const text = file(
      slice("a", "description: Add src/a.ts"),
      slice("b", "location: src/b"),
      slice("c", "verification: pytest tests/c.py"),
      slice("1.10", "scope:", "  - *.md"),
    );
    assert.deepEqual(read(text).scopes, { a: "src/a.ts", b: "src/b", c: "tests/c.py", "1.10": "*.md" });
    assert.equal(traceOf(read(text)).auto_fix, "1 [scope_infer]");
  });

  it("keeps a slice whose heading has more after its id", () =>
    assert.equal(read(file(scoped("a").replace("(a)", "(a) ✅"), scoped("b")), { path: "copy.md" }).ids, "a b"));

  const faults = [
    ["status: started", "invalid_slice: started", "a b"],
    ["parent_id: zz", "invalid_slice: zz", "a b"],
    ["dependencies: [{depends_on_id: a}]", "invalid_slice: a", "a | b"],
    ["dependencies: [a]", "invalid_slice: a", "a | b"],
    ["dependencies: [{type: related}]", "unknown_deps: {type: related}", "a"],
  ];
  for (const [line, finding, expected] of faults)
    it(`warns of "${line}" and plans on`, () => {
      const { findings, waves } = read(file(scoped("a"), scoped("b", line)));
      assert.deepEqual([findings, waves], [[finding], expected]);
    });

  it("warns of a duplicate id, a missing id and another version", () => {
    assert.deepEqual(read(file(scoped("a"), scoped("a"))).findings, ["duplicate_id: a"]);
    const { ids, findings } = read(file("## Do it (a)\n```yaml\ntitle: Do it\n```").replace(": 1", ": 2"));
    assert.deepEqual([ids, findings], ["a", ["invalid_slice: 2", "invalid_slice: ## Do it (a)"]]);
  });

  it("plans repair-slices when broken references block everything, and only then", () => {
    const text = file(scoped("a", needs("zz")), scoped("b", needs("a")));
    const { tasks, unscheduled } = triage(text).orchPlan;
    assert.deepEqual(
      tasks.map(({ id, scope }) => [id, scope]),
      [["repair-slices", ["SLICES.md"]]],
    );
    assert.deepEqual(
      unscheduled.map(({ reason }) => reason),
      ["unknown_deps", "blocked_task"],
    );
    assert.equal(traceOf(triage(text)).claim, "none");
    assert.deepEqual(
      planOf(importList(analysisOf(text)).text).tasks.map(({ id }) => id),
      ["a", "b"],
    );
    assert.equal(read(file(scoped("a", needs("zz")), scoped("b"))).waves, "b");
    assert.equal(read(file(scoped("a", "status: closed"))).waves, "");
  });
});

describe("triage", () => {
  // Left alone, the planner would start with "rival", since that saves a wave.
  const text = file(
    slice("rival", "scope: [src/]", "priority: 0"),
    scoped("later", needs("rival")),
    slice("sl-1", "scope: [src/a.ts]", "status: In Progress"),
    scoped("sl-2", "status: in-progress"),
  );
  const activity =
    (...texts) =>
    () =>
      texts.map((each) => ({ label: `branch ${each}`, text: each }));

  it("continues a slice that git names, with its locks, and recommends reopening another", () => {
    const result = triage(text, { activity: activity("work/SL-1-model", "sl-20", "sl-2.1") });
    const { triage: verdicts, claim, counts } = traceOf(result);
    assert.equal(result.waves, "sl-1 sl-2 | rival | later");
    assert.equal(
      verdicts,
      "continue sl-1 (branch work/SL-1-model); recommend reopening sl-2 (no branch or recent commit names it)",
    );
    assert.deepEqual([claim, counts], ["mark sl-2 in_progress", "leaf=4 ready=3 blocked=1 in_progress=2"]);
  });

  it("frees the locks of a slice that should be reopened", () =>
    assert.equal(triage(text, { activity: activity() }).waves, "rival sl-2 | later sl-1"));

  it("schedules nothing in the mode triage", () => {
    const result = triage(text, { mode: "triage", activity: activity("sl-1") });
    assert.deepEqual([result.waves, traceOf(result).claim], ["", "none"]);
    assert.match(traceOf(result).triage, /^continue sl-1/);
  });

  it("asks git nothing in the mode new, and keeps the locks", () => {
    const result = triage(text, { mode: "new", activity: () => assert.fail("git was asked") });
    assert.deepEqual([result.waves, traceOf(result).triage], ["sl-1 sl-2 | rival | later", "skipped"]);
  });
});
