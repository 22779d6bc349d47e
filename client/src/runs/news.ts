// What is worth a notification when a run has changed.
import { plural, quote, series } from "../../../server/src/base/text/words";
import { progressText } from "../../../server/src/planner/run/runText";
import type { RunState, RunTask } from "../../../server/src/protocol/run";

export interface News {
  readonly tone: "info" | "warning" | "error";
  readonly text: string;
  /** The one failed task that it is about. */
  readonly task?: RunTask | undefined;
}

const isOver = ({ runnerPid, finished }: RunState): boolean => finished && runnerPid === undefined;

const failedIn = ({ tasks }: RunState): RunTask[] =>
  tasks.filter(({ agent, state }) => agent === "worker" && state === "failed");

/** At most one piece of news for each change. A failure that ends the run is told once, with the end. */
export function newsOf(before: RunState, now: RunState): News | undefined {
  const { progress, base = "the base" } = now;
  if (isOver(now) && !isOver(before))
    return { tone: "info", text: `The run has finished, with ${plural(progress.total, "task")} done on ${base}.` };
  if (before.runnerPid !== undefined && now.runnerPid === undefined) {
    const failed = failedIn(now);
    const text = `The run has stopped: ${progressText(progress)}.`;
    if (failed.length === 0) return { tone: "info", text };
    const news = failureNews(failed);
    return { ...news, text: `${text} ${news.text}` };
  }
  const known = new Set(failedIn(before).map(({ id }) => id));
  const failed = failedIn(now).filter(({ id }) => !known.has(id));
  const isAboutToStop = now.runnerPid !== undefined && progress.running + progress.ready === 0;
  return failed.length > 0 && !isAboutToStop ? failureNews(failed) : undefined;
}

function failureNews(failed: readonly RunTask[]): News {
  const task = failed.length === 1 ? failed[0] : undefined;
  const text = `${series(failed.map(({ id }) => quote(id)))} failed. ${task?.failure?.text ?? ""}`.trim();
  return { tone: "error", text, task };
}
