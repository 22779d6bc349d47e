// What the Plans view says, as plain data.
import { plural } from "../../../server/src/base/text/words";
import type { ListedFinding, PlanSummary } from "../../../server/src/protocol/plans";
import type { RunState } from "../../../server/src/protocol/run";

export interface ListedPlan extends PlanSummary {
  readonly run?: RunState | undefined;
}

export type PlanState = "error" | "warning" | "running" | "finished" | "archived" | "open";

export interface FoldRow {
  readonly kind: "fold";
  readonly children: readonly PlanRow[];
}

/** A menu's command receives this. */
export interface PlanRow extends ListedPlan {
  readonly kind: "plan";
  readonly state: PlanState;
  /** What fits beside its name. */
  readonly description: string;
  /** All that is known, a fact to a line. */
  readonly facts: readonly string[];
}

export type FindingRow = { readonly kind: "finding" } & ListedFinding;

export type Row = FoldRow | PlanRow | FindingRow;

const byUri = new Intl.Collator("en", { numeric: true });

/** The plans in the order of their paths. Those that need no more work are folded into a last row. */
export function topRowsOf(plans: readonly ListedPlan[]): (PlanRow | FoldRow)[] {
  const rows = plans.toSorted((a, b) => byUri.compare(a.uri, b.uri) || a.list - b.list).map(rowOf);
  const children = rows.filter(isPutAway);
  const current = rows.filter((row) => !isPutAway(row));
  return children.length > 0 ? [...current, { kind: "fold", children }] : current;
}

/** Work that a run has merged is done, whether or not the file has a place to say so. */
const progressOf = ({ run, done, tasks }: ListedPlan) => (run?.hasRun ? run.progress : { done, total: tasks });

const isRunning = ({ run }: ListedPlan): boolean => run !== undefined && run.hasRun && !run.finished;

function isPutAway(plan: ListedPlan): boolean {
  const { done, total } = progressOf(plan);
  // An error may mean a task that could not be read, which is not done.
  return !isRunning(plan) && (plan.isArchived || (total > 0 && done === total && plan.errors === 0));
}

const counted = (counts: Record<string, number>, write = plural): string[] =>
  Object.entries(counts).flatMap(([word, count]) => (count > 0 ? write(count, word) : []));

function runFacts(plan: ListedPlan): string[] {
  if (!plan.run || !isRunning(plan)) return [];
  const {
    progress: { failed, running, held },
    conflicts,
  } = plan.run;
  const facts = [
    ...counted({ conflict: conflicts.length }),
    ...counted({ failed, running, held }, (count, word) => `${count} ${word}`),
  ];
  return facts.length > 0 ? facts : ["run started"];
}

function stateOf(plan: ListedPlan): PlanState {
  const { run, errors, warnings, isArchived } = plan;
  if (run && isRunning(plan)) return run.progress.failed + run.conflicts.length > 0 ? "error" : "running";
  if (isPutAway(plan)) return isArchived ? "archived" : "finished";
  return errors > 0 ? "error" : warnings > 0 ? "warning" : "open";
}

function rowOf(plan: ListedPlan): PlanRow {
  const { format, waves, errors, warnings } = plan;
  const { done, total } = progressOf(plan);
  const findings = counted({ error: errors, warning: warnings });
  const run = runFacts(plan);
  const description = format ? [`${done}/${total}`, ...run, ...findings, format] : ["cannot be read"];
  const facts = [
    format,
    format && `${done} of ${plural(total, "task")} done`,
    waves > 0 && !plan.run?.hasRun && `${plural(waves, "wave")} to go`,
    run.length > 0 && `Run: ${run.join(", ")}`,
    findings.length > 0 ? findings.join(", ") : plan.isArchived ? "Archived" : "No findings",
  ];
  return {
    ...plan,
    kind: "plan",
    state: stateOf(plan),
    description: description.join(" · "),
    facts: facts.filter((fact) => typeof fact === "string"),
  };
}
