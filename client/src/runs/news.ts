// What is worth a notification when a run has changed.
import { plural, quote, series } from "../../../server/src/base/text/words";
import { progressText } from "../../../server/src/runner/runText";
import type { FollowedRun } from "../../../server/src/protocol/editorRuns";
import type { RunState, RunTask } from "../../../server/src/protocol/run";

export interface News {
  readonly tone: "info" | "warning" | "error";
  readonly text: string;
  /** The one failed task that it is about. */
  readonly task?: RunTask | undefined;
}

/** What needs no telling about a run. */
interface Known {
  readonly isOver: boolean;
  readonly hasRunner: boolean;
  readonly failures: readonly string[];
}

/**
 * Reports are snapshots, and a task can start and fail between two of them, or before the first. So news is whatever a
 * report holds that happened since the window opened and has not been told.
 */
export class RunNews {
  /** It outlasts the server, so that a new one repeats nothing. */
  private readonly known = new Map<string, Known>();

  constructor(private readonly openedAt: Date) {}

  /** At most one piece of news for each report. A failure that ends the run is told once, with the end. */
  of({ planKey, state }: FollowedRun): News | undefined {
    const key = JSON.stringify([planKey, state.list, state.startedAt]);
    const before = this.known.get(key) ?? knownAt(this.openedAt, state);
    const failed = failedIn(state);
    const isNew = (task: RunTask): boolean => !before.failures.includes(failureKey(task));
    const told = isAboutToStop(state) ? failed.filter((task) => !isNew(task)) : failed;
    this.known.set(key, { isOver: isOver(state), hasRunner: hasRunner(state), failures: told.map(failureKey) });

    if (isOver(state) && !before.isOver) return finishNews(state);
    if (before.hasRunner && !hasRunner(state)) return stopNews(state);
    return failureNews(told.filter(isNew));
  }
}

function knownAt(time: Date, state: RunState): Known {
  const endedEarlier = ({ endedAt }: RunTask): boolean => endedAt === undefined || new Date(endedAt) < time;
  return {
    isOver: isOver(state) && state.tasks.every(endedEarlier),
    hasRunner: hasRunner(state),
    failures: failedIn(state).filter(endedEarlier).map(failureKey),
  };
}

const hasRunner = ({ runnerPid }: RunState): boolean => runnerPid !== undefined;

const isOver = (state: RunState): boolean => state.finished && !hasRunner(state);

const isAboutToStop = (state: RunState): boolean =>
  hasRunner(state) && state.progress.running + state.progress.ready === 0;

const failedIn = ({ tasks }: RunState): RunTask[] =>
  tasks.filter(({ agent, state }) => agent === "worker" && state === "failed");

/** The time tells the failure of a retry from the one before it. */
const failureKey = ({ id, endedAt }: RunTask): string => JSON.stringify([id, endedAt]);

const finishNews = ({ progress, base = "the base" }: RunState): News => ({
  tone: "info",
  text: `The run has finished, with ${plural(progress.total, "task")} done on ${base}.`,
});

function stopNews(state: RunState): News {
  const text = `The run has stopped: ${progressText(state.progress)}.`;
  const news = failureNews(failedIn(state));
  return news ? { ...news, text: `${text} ${news.text}` } : { tone: "info", text };
}

function failureNews(failed: readonly RunTask[]): News | undefined {
  if (failed.length === 0) return undefined;
  const task = failed.length === 1 ? failed[0] : undefined;
  const text = `${series(failed.map(({ id }) => quote(id)))} failed. ${task?.failure?.text ?? ""}`.trim();
  return { tone: "error", text, task };
}
