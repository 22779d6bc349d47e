import { appendTo, nth, unique } from "../../base/collections";
import { enforce } from "../limits";
import { locksOf, numberLocks } from "./locks";
import { type Plan, type PlanOptions, schedule } from "./plan";
import { resolve } from "./resolve";
import type { Task } from "./task";
import { type SourceTask, sourceTask, type TaskList } from "../formats/model";

export const modes = ["both", "triage", "new"] as const;
export type Mode = (typeof modes)[number];

/** A branch or a recent commit. */
export interface Activity {
  /** "branch feature/sl-2" */
  readonly label: string;
  /** Its name or message. */
  readonly text: string;
}

export interface TriageOptions {
  /** For SLICES.md: `triage` stops after the slices in progress, and `new` does not examine them. */
  readonly mode?: Mode;
  /** Called only if a slice is in progress. Undefined where there is no repository to ask. */
  readonly activity?: () => readonly Activity[] | undefined;
}

export interface Verdict {
  readonly id: string;
  /** A slice that was not examined is kept: like a continued one, it holds its locks. */
  readonly action: "continue" | "reopen" | "keep";
  readonly evidence?: string;
}

export interface Triage {
  readonly mode: Mode;
  readonly verdicts: readonly Verdict[];
}

/** Plans a SLICES.md around the slices that are in progress. */
export function planSlices(list: TaskList, options: PlanOptions & TriageOptions): Plan & { triage: Triage } {
  const { mode = "both" } = options;
  const started = list.tasks.filter(({ underWay }) => underWay);
  const activity = started.length > 0 && mode !== "new" ? options.activity?.() : undefined;
  const verdicts = new Map(started.map((task) => [task, verdictOf(task, activity)]));
  const tasks = list.tasks.map((task) => {
    const verdict = verdicts.get(task);
    return !verdict ? task : verdict.action === "reopen" ? { ...task, underWay: false } : { ...task, priority: -1 };
  });

  const planOf = (sources: readonly SourceTask[]): Plan => {
    const triaged = { ...list, tasks: sources };
    const resolved = resolve(triaged, options);
    holdLocks(resolved.tasks, options.assumeDisjoint ?? false);
    return schedule(triaged, resolved, mode === "triage" ? { ...options, maxTasks: 0 } : options);
  };
  const plan = planOf(tasks);
  return {
    ...(needsRepair(plan) ? planOf([repairTask(list), ...tasks]) : plan),
    triage: { mode, verdicts: [...verdicts.values()] },
  };
}

function verdictOf(task: SourceTask, activity: readonly Activity[] | undefined): Verdict {
  const id = task.id?.value ?? "";
  if (!activity) return { id, action: "keep" };
  const escaped = id.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  // sl-1 is not named by sl-10 or sl-1.2.
  const name = new RegExp(String.raw`(?<![\p{L}\p{N}]|\d\.)${escaped}(?![\p{L}\p{N}]|\.\d)`, "iu");
  const evidence = activity.find(({ text }) => name.test(text))?.label;
  return { id, action: evidence ? "continue" : "reopen", evidence };
}

/** Rank alone would not do: the search for fewer waves could put a rival ahead of work that has already started. */
function holdLocks(tasks: readonly Task[], assumeDisjoint: boolean): void {
  const isFree = ({ dependsOn }: Task): boolean =>
    dependsOn.every(({ targets }) => targets.length > 0 && targets.every(({ done }) => done));
  const ready = tasks.filter((task) => !task.done && isFree(task));
  const { claims } = numberLocks(ready.map((task) => locksOf(task, assumeDisjoint)));
  const [holding, inside] = [new Map<number, Task[]>(), new Map<number, Task[]>()];
  ready.forEach((task, index) => {
    if (!task.source.underWay) return;
    for (const lock of nth(claims, index).holds) appendTo(holding, lock, task);
    for (const lock of nth(claims, index).under) appendTo(inside, lock, task);
  });
  let edges = 0;
  ready.forEach((task, index) => {
    if (task.source.underWay) return;
    const { holds, under } = nth(claims, index);
    const rivals = [...[...holds, ...under].map((lock) => holding.get(lock)), ...holds.map((lock) => inside.get(lock))];
    for (const rival of unique(rivals.flatMap((each) => each ?? []))) task.follows.push(rival);
    enforce("dependencies", (edges += task.follows.length), task.source.head);
  });
}

function needsRepair({ placements, omissions }: Plan): boolean {
  const reasons = new Set([...omissions.values()].map(({ reason }) => reason));
  return placements.size === 0 && reasons.has("unknown_deps") && !reasons.has("max_tasks");
}

export const REPAIR_ID = "repair-slices";

const repairTask = ({ anchor }: TaskList): SourceTask =>
  sourceTask({
    span: anchor,
    head: anchor,
    id: { ...anchor, value: REPAIR_ID },
    title: "Repair the broken references in SLICES.md.",
    description: "Every open slice waits for an id that no slice has. `orchplan check SLICES.md` names them.",
    scope: [{ ...anchor, value: "SLICES.md" }],
  });
