// The words that every format of the report shares.
import { formatDuration, formatUsage } from "../../base/text/amounts";
import { plural } from "../../base/text/words";
import { PHASE_NAMES } from "../../drawing/timeline";
import type { RunReport, TaskOutcome, TaskReport } from "./runReport";

export const OUTCOME_NAMES: Record<TaskOutcome, string> = {
  ...PHASE_NAMES,
  landed: "Landed",
  unchanged: "Needed no change",
  merged: "Merged by hand",
  marked: "Marked as done",
  file: "Done before",
  waiting: "Not started",
  ready: "Not started",
  failed: "Failed",
  held: "Held",
};

export function summaryOf({ plan, base, progress, durationMs, usage }: RunReport): string {
  const facts = [
    `${progress.done} of ${plural(progress.total, "task")} of ${plan} ${progress.done === 1 ? "is" : "are"} done`,
    base === undefined ? "" : ` on ${base}`,
    durationMs === undefined ? "" : `, after ${formatDuration(durationMs)}`,
    usage === undefined ? "" : ` and ${formatUsage(usage)}`,
  ];
  return `${facts.join("")}.`;
}

export const shortCommit = ({ commit }: TaskReport): string => commit?.slice(0, 7) ?? "";

/** The columns after the task, its outcome and its commit. One that would be empty is left out. */
export function figureColumns({ tasks }: RunReport): { heading: string; of: (task: TaskReport) => string }[] {
  const columns: ReturnType<typeof figureColumns> = [
    { heading: "Files", of: ({ changed }) => (changed.length > 0 ? String(changed.length) : "") },
    { heading: "Attempts", of: ({ attempts }) => (attempts > 0 ? String(attempts) : "") },
    { heading: "Time", of: ({ durationMs }) => (durationMs === undefined ? "" : formatDuration(durationMs)) },
    { heading: "Cost", of: ({ usage }) => (usage ? formatUsage(usage) : "") },
  ];
  return columns.filter(({ of }) => tasks.some((task) => of(task) !== ""));
}

/** There is more to tell about it than its row in the table. */
export const hasStory = ({ report, claims, denials }: TaskReport): boolean =>
  report !== undefined || claims.length + denials.length > 0;

export const linesOf = (text: string): string[] => text.trimEnd().split(/\r\n|\r|\n/);
