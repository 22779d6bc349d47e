import { groupBy, nth, unique } from "../../base/collections";
import { describeCycle } from "../schedule/cycles";
import type { Dependency } from "../schedule/dependencies";
import type { Plan } from "../schedule/plan";
import type { Span } from "../../base/text/span";
import { plural, quote, series } from "../../base/text/words";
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
        related: path.slice(1, MOST_RELATED).map((step) => ({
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
  if (path.some((step) => !step.reference)) {
    return `${quote(task.id)} depends on ${quote(target.id)}, but the order of the file runs ${quote(target.id)} later (${round}), so neither can be scheduled. Move one of them, or remove the dependency.`;
  }
  const others = caught > path.length ? `, nor ${plural(caught - path.length, "other")} caught with them` : "";
  const lifted = path.some((step) => step.task !== step.from || step.target !== step.to)
    ? " An orchestrator waits for whatever its subtasks wait for."
    : "";
  return `These tasks wait for each other: ${round}. None of them can be scheduled${others}.${lifted} Remove one of the dependencies.`;
}

/** Several subtasks can each make the same edge between two orchestrators. It goes only when all of them do. */
function fixesFor({ from, to, task, target }: Dependency, { list: { editor, syntax }, graph }: Plan): Fix[] {
  const steps =
    from === to
      ? graph.naming(target).filter((step) => step.task === task)
      : graph.prerequisitesOf(from).filter((step) => step.to === to);
  if (!editor || steps.some(({ reference }) => !reference)) return [];
  const byTask = [...groupBy(steps, (step) => step.task)];
  const removal = byTask.flatMap(([{ source }, own]) =>
    editor.removeDependencies(
      source,
      own.flatMap(({ reference }) => reference?.token ?? []),
    ),
  );
  const names = series(unique(steps.map((step) => quote(step.target.claimedId))));
  const remove = { title: `Remove the dependency on ${names}`, edits: removal };
  if (!syntax || task === target) return [remove];
  const relations = byTask.flatMap(([{ source, relatedTo }, own]) => {
    const unrelated = own.filter((step) => !relatedTo.some(({ targets }) => targets.includes(step.target)));
    return syntax.editor.addEntries(source, "related_to", unique(unrelated.map((step) => step.target.claimedId)));
  });
  return [remove, { title: `Make ${names} related_to instead`, edits: [...removal, ...relations] }];
}
