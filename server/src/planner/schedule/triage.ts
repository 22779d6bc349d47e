import { type Plan, planList, type PlanOptions } from "./plan";
import type { StateOverride } from "./state";
import { type SourceTask, sourceTask } from "../formats/model";
import type { TaskList } from "../formats/taskList";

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

export interface TriageDecision {
  readonly id: string;
  /** A slice that was not examined is kept: like a continued one, it holds its locks. */
  readonly action: "continue" | "reopen" | "keep";
  readonly evidence?: string;
}

export interface Triage {
  readonly mode: Mode;
  readonly decisions: readonly TriageDecision[];
}

/** Plans a SLICES.md around the slices that are in progress. */
export function planSlices(list: TaskList, options: PlanOptions & TriageOptions): Plan & { triage: Triage } {
  const { mode = "both" } = options;
  const started = list.tasks.filter(({ state, id }) => state === "under-way" && !options.states?.has(id?.value ?? ""));
  const activity = started.length > 0 && mode !== "new" ? options.activity?.() : undefined;
  const decisions = started.map((task) => decide(task, activity));
  const states = new Map<string, StateOverride>(options.states);
  for (const { id, action } of decisions) if (action === "reopen") states.set(id, { state: "open" });

  const triaged = { ...options, states, ...(mode === "triage" && { maxTasks: 0 }) };
  const plan = planList(list, triaged);
  return {
    ...(needsRepair(plan) ? planList({ ...list, tasks: [repairTask(list), ...list.tasks] }, triaged) : plan),
    triage: { mode, decisions },
  };
}

function decide(task: SourceTask, activity: readonly Activity[] | undefined): TriageDecision {
  const id = task.id?.value ?? "";
  if (!activity) return { id, action: "keep" };
  const escaped = id.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  // sl-1 is not named by sl-10 or sl-1.2.
  const name = new RegExp(String.raw`(?<![\p{L}\p{N}]|\d\.)${escaped}(?![\p{L}\p{N}]|\.\d)`, "iu");
  const evidence = activity.find(({ text }) => name.test(text))?.label;
  return { id, action: evidence ? "continue" : "reopen", evidence };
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
