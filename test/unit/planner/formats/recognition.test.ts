import assert from "node:assert/strict";
import { requirePlan } from "../../../../server/src/planner/analysis";
import { locator } from "../../../../server/src/base/text/positions";
import { analysisOf, list, orchPlanOf, planOf, scoped } from "../../../support/engine";
import { exampleOf, graphOf, paths } from "../../../support/formats";

const SPEC_KIT = exampleOf("spec-kit");

describe("recognising a format", () => {
  // Any checklist could be OpenSpec's, so only its path tells.
  for (const [kind, path] of Object.entries(paths).filter(([name]) => name !== "openspec")) {
    const text = exampleOf(kind);
    it(`knows ${kind} by its content, and however it is saved`, () => {
      const expected = [kind, graphOf(planOf(text, { path }))];
      for (const saved of [
        text,
        `\uFEFF${text}`,
        text.replaceAll("\n", "\r\n"),
        text.replaceAll("\n", "\r"),
        text.replaceAll("\n", "  \n"),
      ]) {
        const plan = planOf(saved);
        assert.deepEqual([plan.list.kind, graphOf(plan)], expected);
      }
    });
  }

  const markdown = Object.entries(paths).filter(([, path]) => path.endsWith(".md"));
  const samples = [["tasks.md", list(scoped("a"), scoped("b", "depends_on: a"))]].concat(
    markdown.map(([kind, path]) => [path, exampleOf(kind)]),
  );
  for (const [path, text] of samples) {
    it(`sees the items of ${path} behind a zero-width space or a colour code`, () => {
      for (const unseen of ["\u200B", "\x1B[1;32m"]) {
        const pasted = text.replace(/^(?=#| *- \[| *- Do)/gm, unseen);
        assert.deepEqual(graphOf(planOf(pasted, { path })), graphOf(planOf(text, { path })));
      }
    });
  }

  it("says what the format that a file's place suggests would take", () =>
    assert.throws(() => requirePlan(analysisOf("", { path: paths.kiro })), /its place suggests Kiro, but .*1\.1/));

  it("knows a file by a Windows path", () =>
    assert.equal(planOf("- [ ] 1. A\n", { path: "C:\\p\\.kiro\\specs\\a\\tasks.md" }).list.kind, "kiro"));

  it("lets a marked list win", () => {
    for (const kind of ["spec-kit", "kiro", "slices"]) {
      const { plans } = analysisOf(`${exampleOf(kind)}\n${list(scoped("a"))}`, { path: paths[kind] });
      assert.deepEqual(
        plans.map((plan) => [plan.list.kind, plan.tasks.length]),
        [["list", 1]],
      );
    }
  });

  const others = {
    ".specify/templates/tasks-template.md": SPEC_KIT,
    ".claude/commands/speckit.tasks.md": SPEC_KIT,
    ".cursor/commands/tasks.md": SPEC_KIT,
    "a copied template.md": SPEC_KIT.replace("Orders", "[FEATURE NAME]"),
    "README.md": `An example:\n\n\`\`\`md\n${SPEC_KIT}\`\`\`\n`,
    "test-cases.md": "# Test cases\n- [ ] T001 Log in\n- [ ] T001 Log out\n",
    "docs/tasks.md": "# Implementation Plan\n- [ ] 1. Buy milk\n- [ ] 1. Buy eggs\n",
    "SLICES.md": "# Slices\n## Log in (done)\nProse.\n```yaml\nport: [\n```\n",
    "post.md": "---\nschema_version: 1\n---\n## Setup\n```yaml\nid: a\n```\n",
    "hugo.md": '{\n"title": "A", "status": "draft", "tasks": []\n}\nProse.\n',
    "plan-1.md": "# Plan\n1. Think\n",
    ".vscode/tasks.json": '{"version": "2.0.0", "tasks": [{"label": "build"}]}',
    "plan.json": JSON.stringify(orchPlanOf(list(scoped("a")))),
  };
  for (const [path, text] of Object.entries(others))
    it(`leaves ${path} alone`, () => {
      const { plans, findings } = analysisOf(text, { path: `/project/${path}` });
      assert.deepEqual([plans, findings], [[], []]);
    });

  it("names the formats when it knows none", () =>
    assert.throws(
      () => requirePlan(analysisOf("Prose.")),
      /the formats \$select, .*spec-kit, Kiro, .*GSD.* and plan-N.md/,
    ));

  const broken = [
    ["task-master", '"status": "pending",', '"status": "pending"', 9, /JSON.*comma expected/],
    ["beads", '{"id":"shop-3"', '<<<<<<< HEAD\n{"id":"shop-3"', 3, /JSON.*merge conflict/],
    ["kiro", '["2.2"] }', '["2.2" }', 20, /JSON/],
    ["slices", "title: Send a receipt", "title: Send: a receipt", 21, /YAML.*nested mappings/],
    ["task-master", "[2, 3]", "[".repeat(100_000), 1, /nested too deeply/],
  ];
  for (const [kind, from, to, line, message] of broken)
    it(`refuses broken ${kind} at line ${line}`, () => {
      const text = exampleOf(kind).replace(from, to);
      const { plans, findings } = analysisOf(text, { path: paths[kind] });
      assert.deepEqual(
        [plans, findings.map(({ code, span }) => [code, locator(text)(span).line])],
        [[], [["invalid_syntax", line]]],
      );
      assert.match(findings[0].message, message);
    });

  it("gives findings and edges in proportion to a long file", () => {
    const lines = Array.from(
      { length: 3000 },
      (_, index) => `- [ ] T${1000 + index} ${index % 100 ? "[P] " : ""}Edit src/a.ts`,
    );
    const { graph, findings } = planOf(lines.join("\n"));
    assert.deepEqual([findings.length, graph.all.length, graph.gates.length], [30 * 98, 30 * 99, 29]);
  });
});
