import { nth } from "../collections";
import { describeCycle } from "../plan/cycles";
import type { Dependency } from "../plan/dependencies";
import type { Plan } from "../plan/plan";
import type { Span } from "../text/span";
import { plural, quote } from "../text/words";
import type { Fix, Rule } from "./rule";

const MOST_RELATED = 20;

export const cycle: Rule = {
  code: "cycle",
  severity: "warning",
  *check(plan) {
    for (const { path, members } of plan.cycles) {
      const suspect = nth(path, 0);
      yield {
        span: spanOf(suspect),
        message: describe(path, members.length),
        task: suspect.task,
        subjects: members.map(({ id }) => id),
        related: path
          .slice(1, MOST_RELATED)
          .map((step) => ({
            span: spanOf(step),
            message: `${quote(step.task.id)} waits for ${quote(step.target.id)}.`,
          })),
        fixes: () => fixesFor(suspect, plan),
      };
    }
  },
};

const spanOf = ({ reference, task }: Dependency): Span => reference?.token ?? task.source.head;

function describe(path: readonly Dependency[], caught: number): string {
  const { task, target, from, to } = nth(path, 0);
  const round = describeCycle(path);
  if (from === to) {
    const whom =
      task === target
        ? "itself"
        : `its own ${task.depth > target.depth ? "orchestrator" : "subtask"} ${quote(target.id)}`;
    return `${quote(task.id)} waits for ${whom} (${round}), so it can never start. Remove this dependency.`;
  }
  const others = caught > path.length ? `, nor ${plural(caught - path.length, "other")} caught with them` : "";
  const lifted = path.some((step) => step.task !== step.from || step.target !== step.to)
    ? " An orchestrator waits for whatever its subtasks wait for."
    : "";
  return `These tasks wait for each other: ${round}. None of them can be scheduled${others}.${lifted} Remove one of the dependencies.`;
}

function fixesFor({ task, target, reference }: Dependency, { list }: Plan): Fix[] {
  if (!reference || !list.editor) return [];
  const tokens = task.dependsOn.filter(({ targets }) => targets.includes(target)).map(({ token }) => token);
  const removal = list.editor.removeDependencies(task.source, tokens);
  const fixes = [{ title: `Remove the dependency on ${quote(target.claimedId)}`, edits: removal }];
  if (list.syntax && task !== target) {
    const isRelated = task.relatedTo.some(({ targets }) => targets.includes(target));
    const relation = isRelated ? [] : list.syntax.editor.addEntries(task.source, "related_to", [target.claimedId]);
    fixes.push({ title: `Make ${quote(target.claimedId)} related_to instead`, edits: [...removal, ...relation] });
  }
  return fixes;
}
