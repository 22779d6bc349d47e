import assert from "node:assert/strict";
import { fixed, list, md, orchPlanOf, scoped, task, underlined, warningsOf, wavesOf } from "../../../../support/engine";

const tasksOf = (text) => {
  const { tasks, unscheduled = [] } = orchPlanOf(text);
  return [...tasks, ...unscheduled];
};

describe("list values", () => {
  const r = (strings) => strings.raw[0].replaceAll("´", "`").replaceAll("↵", "\n");
  const cases = [
    [r`scope: [a/*.ts, 'b c', “d, e”, ´f/**´]`, ["a/*.ts", "b c", "d, e", "f/**"]],
    [r`scope: src/{a,b}/x, lib/@(c,d).ts`, ["src/{a,b}/x", "lib/@(c,d).ts"]],
    [r`scope: app/[slug]/page.tsx`, ["app/[slug]/page.tsx"]],
    [r`scope: [slug]/page.tsx`, ["[slug]/page.tsx"]],
    [r`scope: \[a/\*\*, b/\_x\]`, ["a/**", "b/_x"]],
    [r`scope: src\ui\*.tsx, docs\**`, ["src/ui/*.tsx", "docs/**"]],
    [r`scope: ["src\\ui\\a.ts"]`, ["src/ui/a.ts"]],
    [r`scope: ´["a/*", "b/*"]´`, ["a/*", "b/*"]],
    [r`scope: ["´a/*´"]`, ["a/*"]],
    [r`scope: ´a.ts´ (new) and ´b.ts´`, ["a.ts", "b.ts"]],
    [r`scope: a.ts (new), b.ts # and no more, please`, ["a.ts", "b.ts"]],
    [r`scope: [a, b] <!-- c, d -->`, ["a", "b"]],
    [r`scope: [a.ts](a.ts), [´b.ts´](./b.ts)`, ["a.ts", "b.ts"]],
    [r`scope: o'neil/**, it's/x`, ["o'neil/**", "it's/x"]],
    [r`scope: a,↵    b`, ["a", "b"]],
    [r`scope:↵    [a,↵    b]`, ["a", "b"]],
    [r`scope: ["a",↵"b"]`, ["a", "b"]],
    [r`scope:↵    - role:admin↵    - b, c`, ["role:admin", "b", "c"]],
    [r`´scope: a/**´`, ["a/**"]],
    [r`**Scope**: a/../b//c/`, ["b/c"]],
    [r`scope：文档/说明.md`, ["文档/说明.md"]],
    [r`location: None`, undefined],
    [r`validation: grep -E "a\.b|c" x,y`, [r`grep -E "a\.b|c" x,y`]],
    [r`validation: ´make a´, ´make b´`, ["make a", "make b"]],
    [r`validation: [lint,test, pytest -k a,b]`, ["lint", "test", "pytest -k a,b"]],
    [r`validation: [ -f out ] && echo ok, done`, ["[ -f out ] && echo ok, done"]],
    [r`validation: "./my script" --all`, ['"./my script" --all']],
    [r`validation: npm test↵    -- --bail`, ["npm test -- --bail"]],
    [r`depends\_on: #B, **c**, "#d"`, ["b", "c", "d"]],
  ];
  for (const [line, expected] of cases) {
    it(`reads ${JSON.stringify(line)}`, () => {
      const key = /scope|location|validation/.exec(line.toLowerCase())?.[0] ?? "depends_on";
      const text = list(task("a", line));
      assert.deepEqual(tasksOf(text)[0][key], expected);
      assert.deepEqual(underlined(text, "invalid_value"), []);
    });
  }

  const halfTyped = [
    ['scope: ["a", "b"', ["a", "b"], "["],
    ['scope: ["a, "b"]', ["a", "b"], '"a'],
    ["scope: `a/**", ["a/**"], "`a/**"],
    ["scope: a/{b", ["a/{b"], "a/{b"],
    ["scope: [a], b", ["a"], "b"],
  ];
  for (const [line, scope, fault] of halfTyped) {
    it(`reads the half-typed ${line}, and the tasks after it`, () => {
      const text = list(task("x", line, "role: contract"), scoped("y"));
      assert.deepEqual(
        tasksOf(text).map((each) => [each.scope, each.role]),
        [
          [scope, "contract"],
          [["y"], undefined],
        ],
      );
      assert.deepEqual(underlined(text, "invalid_value"), [fault]);
    });
  }
});

describe("reading tasks", () => {
  it("reads a list written like YAML", () => {
    const text = md`
      Use $select:
      - id: team
        title: "Both: halves"
        agent: orchestrator
        description: |
          First line.
          Second line.
        subtasks:
        - id: x
          scope:
          - x/a
          - x/b
        - title: Other half
          scope: y
    `;
    const [{ title, description, subtasks }] = tasksOf(text);
    assert.deepEqual([title, description], ["Both: halves", "First line. Second line."]);
    assert.deepEqual(
      subtasks.map((each) => [each.id, each.title, each.scope]),
      [
        ["x", "x", ["x/a", "x/b"]],
        ["team.2", "Other half", ["y"]],
      ],
    );
  });

  it("forgives a stray space and numbers aligned on the right", () => {
    const text =
      "Use $select:\n 9. A\n    - id: a\n     - scope: a\n10. B\n    - id: b\n   - scope: b\n 11. C\n     - scope: c\n";
    assert.deepEqual([wavesOf(text), warningsOf(text)], ["a b t-3", []]);
  });

  it("keeps nested text as description, and takes no key from under it", () => {
    const text = list(
      task("a", "scope: a\n    Mind the cache.", "Steps\n    - id: other", "Note: soon") + "\n  > role: contract",
    );
    const [{ id, scope, role, description }] = tasksOf(text);
    assert.deepEqual(
      [id, scope, role, description],
      ["a", ["a"], undefined, "Mind the cache. Steps id: other Note: soon role: contract"],
    );
  });

  for (const [name, code] of Object.entries({
    fenced: "  ~~~\n  - id: b\n  ~~~",
    indented: "\n        id: b\n        role: x\n",
  })) {
    it(`reads nothing from ${name} code`, () => {
      const text = list(`${scoped("a")}\n${code}\n  - role: contract`);
      assert.deepEqual([wavesOf(text), warningsOf(text), tasksOf(text)[0].role], ["a", [], "contract"]);
    });
  }

  it("reads nothing from code inside a list that is itself fenced", () => {
    const text = `\`\`\`\`md\n${list(`${scoped("a")}\n  \`\`\`\n  id: b\n  \`\`\``, scoped("c"))}\`\`\`\`\n- Other\n`;
    assert.equal(wavesOf(text), "a c");
  });

  for (const opener of ["  ```", "<!-- soon"]) {
    it(`loses no task after an unclosed ${opener.trim()}`, () =>
      assert.equal(wavesOf(list(scoped("a"), opener, scoped("b"))), "a b"));
  }

  it("joins a wrapped title and drops its checkbox and escapes", () => {
    assert.equal(
      tasksOf("Use $select:\n1. \\[x] Rename a\\_b\n   to `<!-- c -->`. <!-- d -->\n")[0].title,
      "Rename a_b to `<!-- c -->`.",
    );
  });

  it("does not take a labelled note for the rest of the title", () => {
    const [{ title, description }] = tasksOf(list("- Fix it.\n  Note: soon"));
    assert.deepEqual([title, description], ["Fix it.", "Note: soon"]);
  });

  it("does not take a flattened, misspelt key for a task", () => {
    assert.deepEqual(warningsOf(list("1. A", "- deps: b", "- scope: a")), ["unknown_key", "misplaced_metadata"]);
  });

  it("gives flattened metadata, and notes among it, to the numbered task above", () => {
    const text = "Use $select:\n\n1. A\n\n- id: a\n- Note: soon\n- scope:\n  - a\n\n2. B\n\n- scope: b\n";
    assert.deepEqual(
      tasksOf(text).map((each) => [each.id, each.scope, each.description]),
      [
        ["a", ["a"], "Note: soon"],
        ["t-2", ["b"], undefined],
      ],
    );
  });

  it("reads lines that end in a lone carriage return, and non-breaking indentation", () => {
    assert.equal(
      wavesOf(list(scoped("a"), scoped("b", "depends_on: a")).replaceAll("\n", "\r").replaceAll("  ", "\u00a0\u00a0")),
      "a | b",
    );
  });

  it("matches ids whatever their Unicode form", () => {
    assert.equal(wavesOf(list(task("Caf\u00e9", "scope: a"), scoped("b", "depends_on: cafe\u0301"))), "caf\u00e9 | b");
  });
});

it("removes a list of rows without the key that was indented between them", () => {
  const text = list(task("a", "depends_on:\n    - a\n    - scope: src\n    - a"));
  assert.equal(fixed(text, "cycle", "Remove"), list(`${task("a")}\n    - scope: src`));
});
