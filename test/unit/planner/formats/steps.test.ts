import assert from "node:assert/strict";
import { requirePlan } from "../../../../server/src/planner";
import { markDone } from "../../../support/doneMarks";
import { analysisOf } from "../../../support/engine";
import { exampleOf, paths, readerOf } from "../../../support/formats";

const read = readerOf("steps");
const lines = (...rows) => `${rows.join("\n\n")}\n`;
const FILES = "## Files to modify\n\n- `src/a.ts`\n- `src/b.ts`";

describe("plans of steps", () => {
  it("reads the example, with the rest of the file as context", () => {
    const { waves, scopes, findings, plan } = read(exampleOf("steps"));
    assert.deepEqual([waves, findings], ["1 | 2 | 3", []]);
    assert.deepEqual(scopes, { 1: "src/models/cart.py", 2: "src/services/login.py", 3: "src/pages/cart.py" });
    assert.match(plan.list.context, /A guest loses[^]*Run `pytest`/);
    assert.doesNotMatch(plan.list.context, /session key/);
  });

  const [first, second] = ["## Phase 1 — Create `src/a.ts`", "## Phase 2 — Think"];
  for (const [place, text] of Object.entries({
    before: lines("# Plan", FILES, first, second),
    after: lines("# Plan", first, second, FILES),
    above: lines("# Plan", "## Work", "Files: `src/a.ts`, `src/b.ts`", `#${first}`, `#${second}`),
  }))
    it(`gives no step a list of files that stands ${place} them`, () =>
      assert.deepEqual(read(text, { path: "notes.md" }).scopes, { 1: "src/a.ts", 2: "" }));

  it("gives a step the list that stands in it", () =>
    assert.deepEqual(read(lines("# Plan", first, second, "**Files:** `src/c.ts`")).scopes, {
      1: "src/a.ts",
      2: "src/c.ts",
    }));

  it("takes the phases, and not the steps in them", () =>
    assert.equal(read(lines("# Plan", first, "### Step 1: A", "### Step 2: B", "### Step 3: C", second)).ids, "1 2"));

  it("leaves a prompt about planning alone", () =>
    assert.deepEqual(analysisOf(exampleOf("steps"), { path: ".claude/commands/speckit.plan.md" }).plans, []));

  it("finishes a step that has no box", () => {
    const analysis = analysisOf(exampleOf("steps"), { path: paths.steps });
    const { list, tasks } = requirePlan(analysis);
    assert.equal(read(markDone(analysis, list, tasks[0].source).text).waves, "2 | 3");
  });

  for (const [name, text] of Object.entries({
    "a tutorial": lines("# Getting started", first, second),
    "a road map": lines("# Launch plan", "## Phase 1: Beta", "Invite ten shops.", "## Phase 2: Launch", "Tell all."),
    "a checklist": lines("# Plan", FILES, first, "- [ ] Write it\n- [ ] Test it", second, "- [ ] Decide"),
    "a set of checklists": lines(
      "# Plan",
      FILES,
      first,
      second,
      ...["A", "B", "C"].map((name) => `## ${name}\n- [ ] Check`),
    ),
    "freer prose": lines("# ExecPlan: a plan", "## Milestone 1: `src/a.ts`", "## Milestone 2: `src/b.ts`"),
  }))
    it(`leaves ${name} alone, and points to draft`, () =>
      assert.throws(() => requirePlan(analysisOf(text, { path: "notes.md" })), /orchplan draft --from/));
});
