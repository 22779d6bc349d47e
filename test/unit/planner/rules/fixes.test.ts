import assert from "node:assert/strict";
import { fixAll } from "../../../../server/src/planner/editing/fixAll";
import { addIds } from "../../../../server/src/planner/schedule/renaming";
import { analysisOf, edited, fixed, list, md, planOf, scoped, task } from "../../../support/engine";

/** A list with the fix shown as a diff: `-` lines are there before it and `+` lines after. */
function sides(diff) {
  const side = (other) =>
    diff
      .split("\n")
      .filter((line) => line[0] !== other)
      .map((line) => line.slice(2))
      .join("\n");
  return [`Use $select:\n${side("+")}`, `Use $select:\n${side("-")}`];
}

function fixes(name, code, title, diff, options = {}) {
  it(name, () => {
    const [before, after] = sides(diff);
    assert.equal(fixed(before, code, title, options), after);
    assert.equal(fixed(before.replaceAll("\n", "\r\n"), code, title, options), after.replaceAll("\n", "\r\n"));
  });
}

describe("fixes", () => {
  fixes(
    "Add scope leaves the cursor in an empty value",
    "missing_scope",
    "Add scope",
    md`
      10. A
    +     - scope: [‸]
  `,
  );
  fixes(
    "Add scope copies quote prefix, bullet, tabs and key decoration",
    "missing_scope",
    "Add scope",
    md`
      > * A
      > 	* **Scope:** a
      > * B
    + > 	* **Scope:** ‸
  `,
  );
  fixes(
    "Add scope fills an empty key",
    "missing_scope",
    "Add scope",
    md`
      - A
    -   - scope:
    +   - scope: ‸
  `,
  );
  fixes(
    "Add scope offers the location, protected, in the list's form",
    "missing_scope",
    "Add scope: ",
    md`
      1. A
        scope:
          - 'a'
      2. B
    +   scope:
    +     - 'b/x.ts'
    +     - ´c/**´
        location: ./b/x.ts:12, c/**
  `,
  );
  fixes(
    "Add scope offers a new file that the text names",
    "missing_scope",
    "Add scope: ",
    md`
      - Write src/new.ts
    +   - scope: ["src/new.ts"]
  `,
  );
  fixes(
    "Add scope offers a likely file",
    "missing_scope",
    "Add scope: ",
    md`
      - Speed up the CSV exporter
    +   - scope: ["src/csvExport.ts"]
  `,
    { files: ["src/pdfExport.ts", "src/csvExport.ts", "src/app.ts"] },
  );
  fixes(
    "a glob needs no backticks in a fence",
    "missing_scope",
    "Add scope: ",
    md`
      ~~~
      - A
    +   - scope: ["a/**"]
        - location: ["a/**"]
      ~~~
  `,
  );
  fixes(
    "a duplicate id becomes unique",
    "duplicate_id",
    "",
    md`
      - id: a
    - - id: "A"
    + - id: "a-2"
  `,
  );
  fixes(
    "an unknown dependency becomes the nearest id",
    "unknown_deps",
    "Change",
    md`
      - id: review
      - B
    -   - depends_on: ["reviw"]
    +   - depends_on: ["review"]
  `,
  );
  fixes(
    "an unknown dependency goes with its comma",
    "unknown_deps",
    "Remove",
    md`
      - id: a
      - B
    -   - depends_on: [gone, a]
    +   - depends_on: [a]
  `,
  );
  fixes(
    "the last dependency takes its key along",
    "unknown_deps",
    "Remove",
    md`
      - B
    -   - depends_on:
    -     - gone
        - scope: b
  `,
  );
  fixes(
    "the missing task is created at the end",
    "unknown_deps",
    "Create",
    md`
      9) B
         + depends_on: set-up
    + 10) Set up
    +     + id: set-up
    +     + scope: ‸
      Thanks.
  `,
  );
  fixes(
    "an orchestrator becomes a worker",
    "orchestrator_without_subtasks",
    "Make",
    md`
      - A
    -   - agent: Orchestrator
    +   - agent: worker
  `,
  );
  fixes(
    "an orchestrator gets a first subtask",
    "orchestrator_without_subtasks",
    "Add",
    md`
      - A
        - agent: orchestrator
    -   - subtasks: []
    +   - subtasks:
    +     - ‸
  `,
  );
  fixes(
    "a cycle's edge becomes a relation",
    "cycle",
    "Make",
    md`
      - id: a
    -   depends_on: b
    +   related_to: b
      - id: b
        depends_on: a
  `,
  );
  fixes(
    "lists are merged",
    "duplicate_key",
    "",
    md`
      - A
    -   - scope: ["a"]
    -   - scope: b/*, a
    +   - scope: ["a", ´b/*´]
  `,
  );
  fixes(
    "bare commands are merged without running together",
    "duplicate_key",
    "",
    md`
      - A
    -   - validation: make a
    -   - validation: make b
    +   - validation: ´make a´, ´make b´
  `,
  );
  fixes(
    "the id that counts is kept",
    "duplicate_key",
    "",
    md`
    - - id: a
    -   id: b
    + - id: b
  `,
  );
  fixes(
    "flattened metadata is indented",
    "misplaced_metadata",
    "",
    md`
      1. A
    - - id: a
    - - scope:
    -   - a
    +    - id: a
    +    - scope:
    +      - a
      2. B
  `,
  );
  fixes(
    "a mangled name is restored",
    "mangled_glob",
    "",
    md`
      - A
    -   - scope: pkg/**init**.py
    +   - scope: ´pkg/__init__.py´
  `,
  );
  fixes(
    "fragile globs are protected",
    "fragile_glob",
    "",
    md`
      - A
    -   - scope: ["a-*", "b", "c/*.ts"]
    +   - scope: [´a-*´, "b", ´c/*.ts´]
  `,
  );
  fixes(
    "protecting globs restores a damaged one among them",
    "fragile_glob",
    "",
    md`
      - A
    -   - scope: [a/**, b/**, c/_.ts]
    +   - scope: [´a/**´, ´b/**´, ´c/*.ts´]
  `,
  );
  fixes(
    "a quote is closed",
    "invalid_value",
    "",
    md`
      - A
    -   - scope: [“a, b]
    +   - scope: [“a”, b]
  `,
  );
  fixes(
    "a list gets a marker",
    "unmarked_list",
    "",
    md`
      - A
      # Next
    + Use $select:
    +
      - B
        - scope: b
  `,
  );

  it("Add id derives an id and rewrites references to default ids", () => {
    const [before, after] = sides(md`
        - Write the CSV exporter.
      +   - id: csv-exporter
          - agent: orchestrator
          - subtasks:
            - Inner
        - B
      -   - depends_on: [t-1, t-1.1]
      +   - depends_on: [csv-exporter, csv-exporter.1]
    `);
    const plan = planOf(before);
    assert.equal(edited(before, addIds(plan, [plan.tasks[0]]).edits), after);
  });

  it("fix-all leaves a fix that would change the plan, and makes the others", () => {
    const risky = "- A\n  - id: a\n  - scope: a\n  - title: T\n  - scope: b\n    more\n";
    assert.equal(
      fixAll(analysisOf(`Use $select:\n${risky}- B\n  - scope: [c\n`)).analysis.text,
      `Use $select:\n${risky}- B\n  - scope: [c]\n`,
    );
  });

  it("fix-all guesses nothing and drops nothing", () => {
    const text = list(
      scoped("review", "role: contrct"),
      scoped("a", "depends_on: reviw", "deps: review"),
      task("a", "agent: orchestrator"),
      scoped("c", "depends_on: [a, c]"),
    );
    assert.equal(fixAll(analysisOf(text)).analysis.text, text);
  });
});
