import type { CheckedPlan } from "../analysis";
import { groupBy, unique } from "../../base/collections";
import type { Level } from "../schedule/level";
import type { Plan } from "../schedule/plan";
import { followedTasks, siblingAncestors, type Task } from "../schedule/task";
import { rules } from "../rules";
import type { Token } from "../../base/text/span";
import type { OrchPlan, PlannedTask, UnscheduledTask, Wave } from "../../protocol/orchPlan";

export interface Provenance {
  /** The file and line of the list: `tasks.md:1`. */
  readonly locator: string;
  readonly createdAt: Date;
}

/** OrchPlan v1. The order of the keys is part of the format. */
export function toOrchPlan(plan: CheckedPlan, { locator, createdAt }: Provenance): OrchPlan {
  const { tasks, placements, omissions, top } = plan;
  plan.graph.enforceEdgeLimit();
  const waves = wavesOf(top);
  const unscheduled = tasks.filter((task) => omissions.has(task) && (!task.parent || placements.has(task.parent)));
  return {
    schema_version: 1,
    kind: "OrchPlan",
    created_at: createdAt.toISOString().replace(/\.\d+Z$/, "Z"),
    source: { kind: plan.list.kind, locator },
    cap: Number.isFinite(plan.cap) ? plan.cap : "auto",
    tasks: tasks.filter((task) => !task.parent && placements.has(task)).map((task) => scheduledTask(plan, task)),
    waves,
    integration: {
      boundary: "patch-first",
      order: waves.flatMap((wave) => wave.tasks),
      conflict_policy: "rebase-author",
    },
    ...(unscheduled.length > 0 && { unscheduled: unscheduled.map((task) => unscheduledTask(plan, task)) }),
    warnings: [...warningsOf(plan)].map(([code, subjects]) => `${code}: [${subjects.join(", ")}]`),
  };
}

/** Each code that was raised, with the ids that it concerns. */
export function warningsOf({ findings }: CheckedPlan): Map<string, string[]> {
  const byCode = groupBy(findings, ({ code }) => code);
  return new Map(
    rules.flatMap(({ code }) => {
      const subjects = byCode.get(code)?.flatMap(({ subjects, task }) => subjects ?? task?.id ?? []);
      return subjects ? [[code, unique(subjects)]] : [];
    }),
  );
}

const wavesOf = ({ waves }: Level): Wave[] =>
  waves.map((wave, index) => ({ id: `w${index + 1}`, tasks: wave.map(({ task }) => task.id) }));

/** Importers reject a dangling edge, so references name scheduled tasks only, and siblings where they can. */
function scheduledTask(plan: Plan, task: Task): PlannedTask {
  const isScheduled = (other: Task): boolean => plan.placements.has(other);
  const related = task.relatedTo
    .flatMap(({ targets }) => targets.filter(isScheduled))
    .map((target) => {
      const [own, sibling] = siblingAncestors(task, target);
      return own === task ? sibling : target;
    });
  const inner = plan.inner.get(task);
  return {
    ...describe(
      task,
      idsOf(
        plan.graph
          .prerequisitesOf(task)
          .map(({ to }) => to)
          .filter(isScheduled),
      ),
      idsOf(related.filter((other) => other !== task)),
    ),
    subtasks: task.subtasks.filter(isScheduled).map((subtask) => scheduledTask(plan, subtask)),
    ...(inner && { waves: wavesOf(inner) }),
  };
}

function unscheduledTask(plan: Plan, task: Task): UnscheduledTask {
  const named = (references: Task["dependsOn"]): string[] =>
    references.flatMap(({ token, targets }) => (targets.length > 0 ? idsOf(targets) : token.value));
  const { id, title, ...rest } = describe(
    task,
    unique([...named(task.dependsOn), ...idsOf(followedTasks(task))]),
    unique(named(task.relatedTo)),
  );
  const reason = plan.omissions.get(task)?.reason ?? "blocked_task";
  return { id, title, reason, ...rest, subtasks: task.subtasks.map((subtask) => unscheduledTask(plan, subtask)) };
}

const idsOf = (tasks: readonly Task[]): string[] => unique(tasks.map(({ id }) => id));

const valuesOf = (tokens: readonly Token[]): string[] => unique(tokens.map(({ value }) => value));

function describe(
  { id, title, role, agent, scope, source }: Task,
  dependsOn: string[],
  relatedTo: string[],
): Omit<PlannedTask, "subtasks"> {
  const { description, workstream, parallelismImpact, location, validation } = source;
  return {
    id,
    title,
    ...(description && { description }),
    ...(workstream && { workstream }),
    ...(role && { role }),
    ...(parallelismImpact && { parallelism_impact: parallelismImpact }),
    agent,
    scope: unique(scope.entries.map(({ path }) => path)),
    ...(location.length > 0 && { location: valuesOf(location) }),
    ...(validation.length > 0 && { validation: valuesOf(validation) }),
    depends_on: dependsOn,
    ...(relatedTo.length > 0 && { related_to: relatedTo }),
  };
}
