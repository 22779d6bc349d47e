import assert from "node:assert/strict";
import { analysisOf, list, scoped, task, team, underlined } from "../../../support/engine";

const built = (id, ...metadata) => scoped(id, "role: implementation", ...metadata);

/** For each code: lists that raise it, with the text that it underlines, and near misses that stay silent. */
const cases = {
  duplicate_id: [
    [list(scoped("t-2"), "- Second"), ["Second"]],
    [list(scoped("a"), team("t", [scoped("A")])), ["A"]],
    [list(scoped("a"), scoped("b", "subtasks:\n    - id: a")), []],
  ],
  missing_scope: [
    [list("- [ ] One", "-"), ["One", "-"]],
    [list(task("a", "scope: []"), task("b", "scope: `!docs`")), ["Do a", "Do b"]],
    [list(team("t", [scoped("x")])), []],
  ],
  cycle: [
    [list(scoped("a", "depends_on: c"), scoped("b", "depends_on: a"), scoped("c", "depends_on: b")), ["c"]],
    [list(scoped("a"), scoped("a", "depends_on: a")), []],
  ],
  unknown_key: [
    [list(task("a", "dependsOn: b", "Files: x", "scpoe: y", "after: b")), ["dependsOn", "Files", "scpoe", "after"]],
    [list("- Title\n  deps: b"), ["deps"]],
    [
      list(task("a", "Note: x", "Rule: no globals", "Idea: x", "After: tell the team", "Goal: x", "https://x.test")),
      [],
    ],
  ],
  invalid_value: [
    [list(scoped("a", "agent: boss")), ["boss"]],
    [list("- Caf\uFFFD"), ["\uFFFD"]],
    [list(scoped("a", "agent: `Worker` # as usual")), []],
  ],
  mangled_glob: [
    [list(task("a", "scope: a/_/b, lib/_.test.ts, x-_")), ["a/_/b", "lib/_.test.ts", "x-_"]],
    [list(task("a", "scope: `a/_/b`, _app.tsx, a/_b.scss, a_b, routes/_.tsx, a/**/b")), []],
  ],
  unmarked_list: [
    [`${scoped("early")}\n\nText.\n\n${list(scoped("a"))}`, ["- Do early"]],
    [`${list(scoped("a"))}\nText.\n- One\n  - id: x\n\n\`\`\`yaml\n- id: a\n  scope: b\n\`\`\`\n`, []],
  ],
  broad_scope: [
    [list(task("a", "scope: x, **", "role: contract"), scoped("b")), ["**"]],
    [list(team("t", [task("x", "scope: .")]), scoped("b")), ["."]],
    [list(scoped("b"), task("a", "scope: **", "depends_on: b")), []],
    [list("cap: 1", task("a", "scope: **"), scoped("b")), []],
  ],
  implicit_order: [
    [list(task("a", "scope: x/**"), task("b", "scope: x/y")), ["x/y"]],
    [list(task("a", "scope: x/**"), task("b", "scope: x/y", "depends_on: a")), []],
    [list(task("a", "scope: x"), task("b", "scope: x")), []],
  ],
  blocked_task: [
    [
      list(scoped("a", "depends_on: a"), scoped("b", "depends_on: a"), team("t", [scoped("x")], "depends_on: b")),
      ["a", "b"],
    ],
  ],
  fragile_glob: [
    [list(task("a", 'scope: ["a/**", "b/**"]'), task("b", "scope: p/__init__.py")), ["a/**", "p/__init__.py"]],
    [list(task("a", "scope: a/**"), task("b", "scope: b/**/*.ts, b_c_d"), task("c", "scope: `c/*`, d/\\*, e/*")), []],
    [`\`\`\`\n${list(task("a", 'scope: ["a/**", "b/**"]'))}\`\`\``, []],
  ],
  missing_validation: [
    [list(scoped("a", "validation: make"), scoped("b")), ["Do b"]],
    [
      list(scoped("a", "validation: make"), scoped("b", "depends_on: a"), team("t", [scoped("x", "validation: make")])),
      [],
    ],
  ],
  missing_checkpoint: [
    [list(built("a"), built("b"), scoped("c", "depends_on: a")), ["implementation"]],
    [list(built("a"), built("b"), scoped("c", "depends_on: a"), scoped("d", "depends_on: b, c")), []],
    [list(team("t", [built("a"), built("b")]), scoped("c", "depends_on: t")), []],
  ],
  linear_graph: [
    [list(scoped("a"), scoped("b", "depends_on: a"), scoped("c", "depends_on: b")), ["Use $select:"]],
    [list(scoped("a"), scoped("b", "depends_on: a"), task("c", "scope: a/x", "depends_on: b")), []],
  ],
  missing_role: [
    [list(scoped("a"), scoped("b", "depends_on: a")), ["Use $select:"]],
    [list(scoped("a"), scoped("b"), scoped("c", "depends_on: a, b")), []],
    [list("review: off", scoped("a"), scoped("b", "depends_on: a")), []],
  ],
};

describe("findings", () => {
  for (const [code, examples] of Object.entries(cases)) {
    examples.forEach(([text, expected], index) => {
      it(`${code} ${index + 1} underlines ${JSON.stringify(expected)}`, () =>
        assert.deepEqual(underlined(text, code, { files: ["routes/_.tsx"] }), expected));
    });
  }

  it("take the severity that the user chose", () => {
    const { findings } = analysisOf(list(task("a", "role: x")), {
      severities: { missing_scope: "off", unknown_role: "error" },
    });
    assert.deepEqual(
      findings.map(({ code, severity }) => [code, severity]),
      [["unknown_role", "error"]],
    );
  });

  const off = "<!-- orchplan-disable unknown_role, missing_scope -->";
  const silenced = {
    "above the marker": [`${off}\n${list("- A", "- B")}`, []],
    "under the marker": [list(off, "- A", "- B"), []],
    "on a task's line": [list(`- A ${off}`, "- B"), ["B"]],
    "under a task": [list("- A", `  ${off}`, "- B"), ["B"]],
    "under the last task": [list("- A", "- B", `  ${off}`), ["A"]],
    "before a task": [list("- A", off, "- B"), ["A"]],
    "for another code": [list("- A <!-- orchplan-disable cycle -->"), ["A"]],
  };
  for (const [where, [text, left]] of Object.entries(silenced)) {
    it(`heed a disabling comment ${where}`, () => assert.deepEqual(underlined(text, "missing_scope"), left));
  }
});
