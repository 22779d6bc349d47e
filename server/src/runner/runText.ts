// The reports of the run commands, as text for a terminal.
import { largest } from "../base/collections";
import { plural, printable, quote, series, shorten } from "../base/text/words";
import type {
  EndResult,
  FinishResult,
  RunConflict,
  RunProgress,
  RunState,
  RunTask,
  StartResult,
  TaskFailure,
} from "../protocol/run";

const MOST_STRAYS = 10;

const indented = (text: string, margin: string): string => text.replace(/^(?=.)/gm, margin);

export const failureText = ({ text, output }: TaskFailure): string =>
  output ? `${text}\n${indented(output, "  | ")}` : text;

export function progressText(progress: RunProgress): string {
  const others = (["running", "ready", "waiting", "held", "failed"] as const).filter((state) => progress[state] > 0);
  return [
    `${progress.done} of ${plural(progress.total, "task")} done`,
    ...others.map((state) => `${progress[state]} ${state}`),
  ].join(", ");
}

export function conflictText({ tasks, files }: RunConflict, base = "the base"): string {
  const sides = [...tasks.map(quote), base].slice(0, 2);
  return printable(`${sides.join(" and ")} conflict in ${series(files, "and", 8)}.`);
}

function summaryOf({ state, reason, changed, worktree, commit, title }: RunTask): string {
  if (reason !== undefined) return reason;
  if (state === "done") return commit ? `${plural(changed.length, "file")} in ${commit.slice(0, 7)}` : "";
  return worktree ? `${plural(changed.length, "changed file")} in ${worktree}` : shorten(title, 80);
}

/** The output of a stray's failure lists the strays, which the rows above it already do. */
const causeText = ({ strays }: RunTask, failure: TaskFailure): string =>
  failure.kind === "stray" && strays.length > 0 ? failure.text : failureText(failure);

export function statusText(state: RunState): string {
  const nameOf = ({ id, parent }: RunTask): string => printable(`${parent ? "  " : ""}${id}`);
  const width = Math.min(largest(state.tasks.map((task) => nameOf(task).length)), 30);
  const rows = state.tasks.flatMap((task) => [
    `${nameOf(task).padEnd(width)}  ${task.state.padEnd(7)}  ${printable(summaryOf(task))}`.trimEnd(),
    ...task.strayDetails
      .slice(0, MOST_STRAYS)
      .map(({ path, text }) => printable(`  Outside its scope: ${path}. ${text}`)),
    ...(task.strays.length > MOST_STRAYS ? [`  And ${task.strays.length - MOST_STRAYS} more outside its scope.`] : []),
    ...(task.state === "failed" && task.failure ? [indented(causeText(task, task.failure), "  ")] : []),
    ...(task.state === "failed" && task.log ? [`  Its log is ${task.log}`] : []),
  ]);
  return [
    ...rows,
    ...state.conflicts.map((conflict) => conflictText(conflict, state.base)),
    `${progressText(state.progress)}${state.base === undefined ? ". No run has begun." : `. Work lands on ${state.base}.`}`,
  ].join("\n");
}

export function startText({ started, failed }: StartResult): string {
  if (started.length + failed.length === 0) return "Nothing can start now.";
  return [
    ...started.map(({ id, worktree }) => printable(`Started ${id} in ${worktree}`)),
    ...failed.map(({ id, failure }) => `${printable(id)} did not start. ${failureText(failure)}`),
  ].join("\n");
}

export function finishText({ id, base, commit, changed, failure }: FinishResult): string {
  if (failure) return `${printable(id)} did not land. ${failureText(failure)}`;
  if (!commit) return printable(`${id} is done. It had nothing to add to ${base}.`);
  return printable(`${id} landed on ${base} as ${commit.slice(0, 7)}, with ${plural(changed.length, "file")}.`);
}

export const endText = ({ kept }: EndResult): string =>
  [
    `The run has ended.${kept.length > 0 ? " This work stays:" : ""}`,
    ...kept.map(({ id, worktree, branch, reason }) =>
      printable(`  ${id}: ${worktree ?? `the branch ${branch ?? ""}`}. ${reason}`),
    ),
  ].join("\n");
