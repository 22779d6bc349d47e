import assert from "node:assert/strict";
import { analysisOf, fixed, md } from "../../../support/engine";
import { paths, readerOf } from "../../../support/formats";

const read = readerOf("spec-kit");
const options = { path: paths["spec-kit"] };
const tasks = (...lines) =>
  lines.map((line) => (/^(T|\*\*T|~~T)/.test(line) ? `- [ ] ${line}` : line)).join("\n") + "\n";

describe("spec-kit order", () => {
  const orders = {
    "a task without [P] follows what stands before it": [
      ["T001 A", "T002 [P] B", "T003 [P] C", "T004 D"],
      "t001 | t002 t003 | t004",
    ],
    "phases run in order": [["## Phase 1", "T001 [P] A", "## Phase 2", "T002 [P] B"], "t001 | t002"],
    "a subheading parts neighbours": [["T001 [P] A", "### Code", "T002 [P] B"], "t001 | t002"],
    "a blank line does not": [["T001 [P] A", "", "T002 [US1] [P] B", "T003 C [P]"], "t001 t002 t003"],
    "[P] is trusted unless paths collide": [
      ["T001 [P] In src/", "T002 [P] In src/a.ts", "T003 [P] C"],
      "t001 t003 | t002",
    ],
    "order passes over a finished task": [["T001 A", "- [x] T002 B", "T003 [P] C"], "t001 | t003"],
    "a bare name is the file named before": [["T001 [P] Add src/cart.ts", "T002 [P] Extend cart.ts"], "t001 | t002"],
  };
  for (const [name, [lines, waves]] of Object.entries(orders))
    it(name, () => assert.equal(read(tasks(...lines)).waves, waves));

  it("reads ids in every dress, and gaps are normal", () => {
    const { ids, done, findings } = read(
      tasks(
        "T018b A",
        "**T010**: B",
        "~~T020 C~~",
        "- [X] T031-MIN D",
        "### T040: E [P]",
        "### - [x] T050 F",
        "- [ ] TASK-060 G",
      ),
    );
    assert.deepEqual([ids, done, findings], ["t018b t010 t020 t031-min t040 t050 task-060", "t020 t031-min t050", []]);
  });

  it("reads tasks that are headings, with their file", () => {
    const text = "#### T001: A [P]\n**File**: `src/a.ts`\n\n#### T002: B [P]\n**File**: `src/a.ts`\n- [ ] T002 step\n";
    assert.deepEqual(read(text).findings, ["parallel_conflict: src/a.ts"]);
  });

  it("joins a wrapped title, and keeps the phase and the details", () => {
    const [task] = read(tasks("## Phase 1: Setup", "T001 [US1] Add the", "  model", "  - with a total")).orchPlan.tasks;
    assert.deepEqual(
      [task.title, task.workstream, task.description],
      ["Add the model", "Phase 1: Setup", "- with a total"],
    );
  });

  it("reads a checkbox whose id is missing or comes late", () => {
    const { ids, waves, findings } = read(
      tasks("T001 A", "- [ ] B", "- [ ] [P] T002 C", "- [ ] 🚧 T002-1 [P] D", "- T003 E"),
    );
    assert.deepEqual([ids, waves, findings], ["t001 t-2 t002 t002-1 t003", "t001 | t-2 | t002 t002-1 | t003", []]);
  });

  it("gives a list of criteria one note, and makes no tasks of it", () => {
    const { ids, findings } = read(tasks("## Phase 1", "T001 A", "**Done when:**", "- [ ] It builds", "- [ ] It runs"));
    assert.deepEqual([ids, findings], ["t001", ["unread_item: - [ ] It builds"]]);
  });

  it("offers the order that only the closing section states", () => {
    const text = (words) => tasks("T001 [P] A", `T002 [P] B${words}`, "## Dependencies", "- T001 before T002");
    assert.equal(fixed(text(""), "unread_dependency", "", options), text(" (depends on T001)"));
    assert.deepEqual(read(text(" (depends on T001)")).findings, []);
  });

  it("raises none of our own conventions", () =>
    assert.deepEqual(read(tasks("T001 A", "T002 B", "T003 C")).findings, []));
});

describe("spec-kit dependencies", () => {
  const before = ["T010 A", "T011 B", "T013 C", "T013b D"];
  const stated = {
    "(depends on T010, T011)": "t010 t011",
    "(depends on T010-T013 tests passing)": "t010 t011 t013",
    "; depends on T010–T012": "t010 t011",
    "(Depends on: T010 for types, T013b for data)": "t010 t013b",
    "(depends on **T010** and T011; blocks T030)": "t010 t011",
    "\n  - **Depends on**: T011": "t011",
    "(after T010)": "t010",
    "(depends\u00A0on\u00A0T010)": "t010",
    "and let it fail until after T030": "",
    "which does not depend on T030": "",
    "(T030 depends on T020)": "",
    "(depends on T099 of spec 002)": "",
  };
  for (const [words, ids] of Object.entries(stated))
    it(`reads ${JSON.stringify(words)}`, () => {
      const { dependsOn, findings } = read(tasks(...before, `T020 E ${words}`, "T030 F"));
      assert.deepEqual([dependsOn.t020, findings], [ids, []]);
    });

  it("takes ids in fences, quotes and the closing sections for mentions", () => {
    const text = md`
      - [ ] T001 A
      ´´´
      - [ ] T001 [P] An example
      ´´´
      > - [ ] T001 Quoted
      ## Dependencies & Execution Order
      - T001 blocks T099
      ## MVP checklist
      - [ ] T001 A again
    `;
    const { ids, findings } = read(text);
    assert.deepEqual([ids, findings], ["t001", []]);
  });

  it("lets a reference to a withdrawn task pass", () =>
    assert.deepEqual(read(tasks("- ~~T001 Dropped~~", "T002 B (depends on T001)")).findings, []));

  it("reports duplicates, unknown ids and cycles, and not all that they block", () => {
    const text = tasks(
      "T001 [P] A (depends on T002)",
      "T002 [P] B (depends on T001)",
      "T003 C (depends on T002, T099)",
      "T003 D",
    );
    assert.deepEqual(read(text).findings, ["cycle: T002", "unknown_deps: T099", "duplicate_id: T003"]);
  });
});

describe("parallel_conflict", () => {
  const first = "T001 [P] Add the order in `src/order.py`";
  const conflictsOf = (...lines) => read(tasks(...lines)).findings.filter((each) => !each.startsWith("unordered_read"));

  it("is raised once on each later task, and names the other", () => {
    const text = tasks(
      first,
      "T002 [P] Add a refund to src/order.py and src/b.py",
      "T003 [P] Edit SRC/Order.py, src/b.py",
    );
    assert.deepEqual(read(text).findings, ["parallel_conflict: src/order.py", "parallel_conflict: SRC/Order.py"]);
    assert.match(analysisOf(text, options).findings[0].message, /^T002 and T001 .* "src\/order.py"/);
    assert.equal(read(text).waves, "t001 | t002 | t003");
  });

  for (const words of [
    "在src/order.py中添加退款",
    "Add a refund (src/order.py)",
    "Remove the total from `src/order.py`",
    "Add order.py in src/",
    "Test it in src/order.py::total",
    "Edit @src/order.py",
    "Edit <src/order.py>",
    "Edit src/b.py+src/order.py",
    "Edit `src/order.py (total)`",
    "Update the following src/order.py",
    "Add the matching patterns in src/order.py",
    "Unit test: handles `./left/` in `src/order.py`",
    "Audit and fix the totals in src/order.py",
    "Edit `src/b.py, src/order.py`",
    "Write test: total() adds up (src/order.py)",
    "Add refunds\n  - Update `src/order.py` with the total",
  ])
    it(`is raised for "${words}"`, () => assert.equal(conflictsOf(first, `T002 [P] ${words}`).length, 1));

  const silent = [
    "Add the refund in src/refund.py, as in `src/order.py`",
    "Add the refund per src/order.py",
    "Add the refund, following the pattern in src/order.py",
    "Write tests for src/order.py in tests/order.py",
    "Add src/refund.py (it wraps src/order.py)",
    "Add src/refund.py — takes its total out of src/order.py",
    "Run pytest src/order.py",
    "Pass `ruff check src/order.py`",
    "Verify that src/order.py has types",
    "Add more models in src/",
    "Extend src/order.py (depends on T001)",
    "Extend src/order.py once T001 is in",
  ];
  for (const words of silent)
    it(`is not for "${words}"`, () => assert.deepEqual(conflictsOf(first, `T002 [P] ${words}`), []));

  for (const words of [
    "Create src/c.py and call it from src/order.py",
    "Create src/c.py and import it from src/order.py",
    "Add src/c.py and expose it via src/order.py",
    "Add a refund using src/order.py",
    "Review src/order.py and fix what is wrong",
    "Run the formatter on src/order.py",
    "Verify the total in src/order.py",
    "Add more models, e.g. src/order.py",
  ])
    it(`stays silent but keeps the lock for "${words}"`, () => {
      const { findings, waves } = read(tasks(first, `T002 [P] ${words}`));
      assert.deepEqual([findings, waves], [[], "t001 | t002"]);
    });

  for (const words of ["Add src/c.py, as in src/order.py", "Add src/c.py using src/order.py", "Run src/order.py"])
    it(`frees the file, with a note, for "${words}"`, () => {
      const { findings, waves } = read(tasks(first, `T002 [P] ${words}`));
      assert.deepEqual([findings, waves], [["unordered_read: src/order.py"], "t001 t002"]);
    });

  it("is not for a design document, a product or a common name", () => {
    for (const words of ["Build it to plan.md", "Set up Node.js", "Add index.ts"])
      assert.deepEqual(conflictsOf(`T001 [P] ${words}`, `T002 [P] ${words}`), []);
  });

  it("is not for tasks that are finished, or kept apart", () => {
    const last = "T003 [P] Extend src/order.py";
    assert.deepEqual(conflictsOf(`- [x] ${first}`, last), []);
    assert.deepEqual(conflictsOf(first, "T002 B", last), []);
    assert.deepEqual(conflictsOf(first, "## Phase 2", last), []);
    assert.deepEqual(conflictsOf(first, "T002 [P] B (depends on T001)", `${last} (depends on T002)`), []);
  });

  it("can be silenced for a task, or with the option", () => {
    const second = "T002 [P] Extend src/order.py";
    assert.deepEqual(conflictsOf(first, `${second} <!-- orchplan-disable parallel_conflict -->`), []);
    const { findings, waves } = read(tasks(first, second), { specKit: false });
    assert.deepEqual([findings, waves], [[], "t001 | t002"]);
  });
});

describe("spec-kit fixes", () => {
  const before = ["T010 Start", "T011 [P] Add src/a.py"];
  // The code, the fix, and the last task before and after it.
  const fixes = [
    ["parallel_conflict", "Drop the [P]", "T012 [P] [US1] Edit src/a.py", "T012 [US1] Edit src/a.py"],
    ["parallel_conflict", "Drop the [P]", "**T012** **[P]** Edit src/a.py", "**T012** Edit src/a.py"],
    ["parallel_conflict", "Make T012 depend", "T012 [P] Edit src/a.py", "T012 [P] Edit src/a.py (depends on T011)"],
    [
      "parallel_conflict",
      "Make T012 depend",
      "T012 [P] Edit src/a.py (after T010)",
      "T012 [P] Edit src/a.py (after T010, T011)",
    ],
    ["duplicate_id", "Make the id unique", "**T011** B", "**T011b** B"],
    ["unknown_deps", 'Change to "t011"', "T012 B (depends on T0111)", "T012 B (depends on T011)"],
    ["unknown_deps", "Remove", "T012 B (depends on T099 tests) now", "T012 B now"],
    ["unknown_deps", "Remove", "T012 B; depends on T099", "T012 B"],
    ["unknown_deps", "Remove", "T012 B (depends on T099, T010)", "T012 B (depends on T010)"],
    ["unknown_deps", "Remove", "T012 B (depends on T010 and T099)", "T012 B (depends on T010)"],
    ["cycle", "Remove", "T012 B (depends on T010, T012)", "T012 B (depends on T010)"],
  ];
  for (const [code, title, from, to] of fixes)
    it(`turns "${from}" into "${to}"`, () => {
      assert.equal(fixed(tasks(...before, from), code, title, options), tasks(...before, to));
      assert.deepEqual(read(tasks(...before, to)).findings, []);
    });

  it("spells out a range that loses a task", () => {
    const file = (range) => tasks("T001 A", "T002 B", `T003 C (depends on ${range})`, "T004 D");
    assert.equal(fixed(file("T001-T004"), "cycle", "Remove", options), file("T001, T002"));
  });
});
