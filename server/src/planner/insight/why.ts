import { unique } from "../../base/collections";
import type { Omission } from "../schedule/blocking";
import { describeCycle } from "../schedule/cycles";
import type { Dependency } from "../schedule/dependencies";
import type { Placement, Reason } from "../schedule/level";
import { type Lock, locksEverything, locksOf } from "../schedule/locks";
import type { Plan } from "../schedule/plan";
import type { Task } from "../schedule/task";
import { plural, quote, series } from "../../base/text/words";

/** Why a task is in its wave, or in none, as data and in a sentence. */
export interface Why {
  readonly kind: Reason["kind"] | "missing_scope" | Omission["reason"];
  readonly sentence: string;
  /** The task that holds this one back. */
  readonly other?: Task;
  /** For a lock: this task's entry, and the other's. A side without a scope has none. */
  readonly ours?: string;
  readonly theirs?: string;
}

export function why(plan: Plan, task: Task): Why {
  const placement = plan.placements.get(task);
  return placement ? whyPlaced(placement) : whyOmitted(plan, task, plan.omissions.get(task) ?? { reason: "done" });
}

function whyPlaced({ task, wave, reason }: Placement): Why {
  const before = `wave ${wave}${task.parent ? ` of ${quote(task.parent.id)}` : ""}`;
  switch (reason.kind) {
    case "first":
      return {
        kind: "first",
        sentence:
          task.state === "under-way"
            ? "It is under way."
            : task.parent
              ? `It starts as soon as ${quote(task.parent.id)} does.`
              : "It waits for nothing.",
      };
    case "cap":
      return { kind: "cap", sentence: `It was ready, but ${before} is full: cap is ${reason.cap}.` };
    case "dependency": {
      const { dependency } = reason;
      const cause = dependency.reference ? undefined : shownCause(dependency.task, dependency.target);
      const sentence = `${waitsFor(dependency)}, which is in ${before}.${cause ? ` ${cause}` : ""}`;
      return { kind: "dependency", other: dependency.to, sentence };
    }
    case "lock": {
      const { rival, ours, theirs } = reason;
      const entries = { other: rival, ours: ours.entry?.path, theirs: theirs.entry?.path };
      const inWave = `${quote(rival.id)} in ${before}`;
      if (ours.entry && theirs.entry) {
        return {
          kind: "lock",
          ...entries,
          sentence: `It was ready, but its ${describe(ours, task)} overlaps ${describe(theirs, rival)} of ${inWave}.`,
        };
      }
      const unscoped =
        [ours, theirs].find(({ entry, prefix }) => !entry && prefix === "") ?? (ours.entry ? theirs : ours);
      const subject = unscoped.holder === task ? "it" : quote(unscoped.holder.id);
      return {
        kind: "missing_scope",
        ...entries,
        sentence: `It was ready, but ${subject} has no scope, so it cannot run beside ${inWave}.`,
      };
    }
  }
}

const describe = ({ entry, holder }: Lock, owner: Task): string =>
  quote(entry?.path ?? "") + (holder === owner ? "" : ` (from the subtask ${quote(holder.id)})`);

function waitsFor({ task, target, from, to, reference }: Dependency): string {
  const subject = task === from ? "It" : `Its subtask ${quote(task.id)}`;
  const object = quote(target.id) + (target === to ? "" : ` inside ${quote(to.id)}`);
  return `${subject} ${reference ? "depends on" : "comes after"} ${object}`;
}

/** Why `task` comes after `earlier`, though no dependency on it is written. */
export const whyAfter = (task: Task, earlier: Task): string =>
  shownCause(task, earlier) ?? "The order of the file makes it wait.";

/** Nothing in a plan that keeps the whole order of its file. */
function shownCause(task: Task, earlier: Task): string | undefined {
  if (!task.causes) return undefined;
  const cause = task.causes.get(earlier);
  const other = quote(earlier.id);
  switch (cause?.kind) {
    case "edit":
      return `Both edit ${quote(cause.path)}.`;
    case "import":
      return `It imports ${quote(cause.path)}, which ${other} writes.`;
    case "mention":
      return `Its text names ${quote(cause.path)}, which ${other} writes.`;
    case "product":
      return `Its text names ${other}, or what that task produces.`;
    case undefined: {
      const unbounded = [task, earlier].find((each) => locksEverything(locksOf(each, false)));
      const subject = unbounded === task ? "It" : unbounded ? other : "A finished task between them";
      return `${subject} could touch any file, so the order of the file holds there.`;
    }
  }
}

function whyOmitted({ maxTasks }: Plan, task: Task, omission: Omission): Why {
  const kind = omission.reason;
  switch (omission.reason) {
    case "done":
      return { kind, sentence: "It is finished." };
    case "held":
      return {
        kind,
        sentence: task.heldBecause ?? (task.subtasks.length > 0 ? "Its subtasks are held." : "It is held."),
      };
    case "max_tasks":
      return { kind, sentence: `The plan is limited to ${plural(maxTasks, "task")} by max_tasks.` };
    case "unknown_deps":
      return {
        kind,
        sentence: `It depends on ${series(omission.references.map(({ token }) => quote(token.value)))}, which no task has as its id.`,
      };
    case "cycle":
      return { kind, sentence: `It is caught in a cycle: ${describeCycle(omission.cycle.path)}.` };
    case "blocked_task": {
      const { by, cause, dependency } = omission;
      if (dependency && cause.hasFailed) {
        const through = by === cause ? "" : `${quote(by.id)}, and so for `;
        return { kind, other: by, sentence: `It waits for ${through}${quote(cause.id)}, which has failed.` };
      }
      if (dependency && by.state === "held") {
        const part = dependency.target === by ? "" : `${quote(dependency.target.id)}, and so for its subtask `;
        return { kind, other: by, sentence: `It waits for ${part}${quote(by.id)}, which is held.` };
      }
      const fact = dependency ? `It waits for ${quote(by.id)}, which` : `Its orchestrator ${quote(by.id)}`;
      return {
        kind,
        other: by,
        sentence: `${fact} cannot be scheduled${by === cause ? "" : ` because of ${quote(cause.id)}`}.`,
      };
    }
  }
}

/** The tasks that `task` itself waits for, and its siblings that it waits for through its subtasks. */
export const waitsForTasks = ({ graph }: Plan, task: Task): Task[] =>
  unique([
    ...task.dependsOn.flatMap(({ targets }) => targets),
    ...graph.prerequisitesOf(task).flatMap((step) => (step.task === task ? step.target : step.to)),
  ]);

export const unlockedTasks = ({ graph }: Plan, task: Task): Task[] =>
  unique([
    ...graph.naming(task).map((step) => step.task),
    ...graph.dependantsOf(task).map((step) => (step.target === task ? step.task : step.from)),
  ]);
