import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { importList } from "../../server/src/planner/output/selectList";
import { followedTasks } from "../../server/src/planner/schedule/task";
import { analysisOf, orchPlanOf, planOf, showWaves } from "./engine";
import { assertValidPlan } from "./schema";

export const EXAMPLES = join(__dirname, "../../examples/other-tools");

/** Where each tool keeps its file. */
export const paths = {
  "spec-kit": "specs/001-orders/tasks.md",
  kiro: ".kiro/specs/orders/tasks.md",
  "task-master": ".taskmaster/tasks/tasks.json",
  beads: ".beads/issues.jsonl",
  slices: "SLICES.md",
  headings: "docs/plans/order-export.md",
  openspec: "openspec/changes/add-refunds/tasks.md",
  cursor: ".cursor/plans/refunds_4f2a9c1e.plan.md",
  ralph: "prd.json",
  steps: ".claude/plans/guest-cart.md",
};

export const exampleOf = (kind) => readFileSync(join(EXAMPLES, paths[kind]), "utf8");

const sorted = (values) => [...new Set(values)].sort();
const idsOf = (references) => references.flatMap(({ targets }) => (targets.length ? targets.map(({ id }) => id) : "?"));

export const graphOf = ({ tasks }) =>
  tasks.map((task) => ({
    id: task.id,
    title: task.title,
    parent: task.parent?.id,
    done: task.done,
    waitsFor: sorted([...idsOf(task.dependsOn), ...followedTasks(task).map(({ id }) => id)]),
    related: sorted(idsOf(task.relatedTo)),
  }));

export function assertImportsEqually(text, path) {
  const imported = planOf(importList(analysisOf(text, { path })).text);
  assert.deepEqual(graphOf(imported), graphOf(planOf(text, { path, mode: "new" })));
}

/** Reads a file of a format. Every fixture must also give a valid plan, and the same graph after an import. */
export const readerOf =
  (kind, { imports = true } = {}) =>
  (text, extra = {}) => {
    const options = { path: paths[kind], ...extra };
    const { plans, findings } = analysisOf(text, options);
    const [plan] = plans;
    assert.equal(plan?.list.kind, kind);
    if (imports) assertImportsEqually(text, options.path);
    const byId = (valueOf) => Object.fromEntries(plan.tasks.map((task) => [task.id, valueOf(task)]));
    return {
      plan,
      orchPlan: assertValidPlan(orchPlanOf(text, options)),
      ids: plan.tasks.map(({ id }) => id).join(" "),
      done: plan.tasks.flatMap(({ id, done }) => (done ? id : [])).join(" "),
      waves: showWaves(plan.top),
      scopes: byId(({ scope }) => scope.entries.map(({ path }) => path).join(" ")),
      dependsOn: byId(({ dependsOn }) => dependsOn.map(({ token }) => token.value).join(" ")),
      /** "code: the underlined text" */
      findings: findings.map(({ code, span }) => `${code}: ${text.slice(span.start, span.end)}`),
    };
  };
