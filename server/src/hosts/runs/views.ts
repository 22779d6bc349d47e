// What a person can look at in the last run of a plan, also after it has ended.
import { join } from "node:path";
import { Refusal } from "../../base/refusal";
import { quote } from "../../base/text/words";
import { normalizeId } from "../../planner";
import type { RunState } from "../../protocol/run";
import { entryOfTask, holderOf, openWorkOf, recordedStateOf, type TaskEntry } from "../../runner";
import { diffBetween, diffOfWork } from "../git";
import { isAlive } from "../node/processes";
import { type ActivityLine, readActivity } from "./activity";
import { lastEndedRun } from "./history";
import { findRun, openRun, ownTaskKey, requireJournal, type Run, runOf, type RunTarget } from "./openRun";
import { siteOf, taskViewOf } from "./site";
import { logsOf, stateOf, takeSnapshot } from "./snapshot";
import { logOf } from "./store";
import { taskMeant } from "./taskMeant";

export async function lastRunState(target: RunTarget): Promise<RunState> {
  const run = findRun(target);
  if (run) return stateOf(run);
  const ended = lastEndedRun(target);
  const { checkout, file } = runOf(ended.commonFolder, ended);
  const nothing = { work: new Map(), conflicts: [], warnings: [] };
  return recordedStateOf(ended.journal, {
    ...nothing,
    ...logsOf(ended.folder, ended.journal),
    file: join(checkout, file),
    hasRun: true,
  });
}

/** By the journal alone, so it is quick and needs no plan. Of a task that was done again, the last try that began. */
function lastEntryOf(target: RunTarget, id: string | undefined): { run: Run; entry: TaskEntry } {
  const live = findRun(target);
  const stored = live ? { ...live, journal: requireJournal(live) } : lastEndedRun(target);
  const run = runOf(stored.commonFolder, stored);
  const ownKey = live && ownTaskKey(live, target.cwd);
  if (id === undefined && ownKey === undefined) throw new Refusal("This is no task's worktree, so name the task.");
  const entries = [...stored.journal.tasks.values()].filter((each) =>
    id === undefined ? each.key === ownKey : each.id === normalizeId(id),
  );
  const entry = entries.findLast(({ startedAt }) => startedAt) ?? entries.at(-1);
  if (entry) return { run, entry };
  throw new Refusal(`The run has no task ${quote(id ?? "")}.`);
}

/** A patch of the task's changes, landed or not. */
export async function diffOfTask(target: RunTarget, id: string | undefined): Promise<string> {
  if (!findRun(target)) {
    const { run, entry } = lastEntryOf(target, id);
    return diffOfLanding(run, entry);
  }
  const run = openRun(target);
  const { plan, situation } = await takeSnapshot(run, { skipsBusyTasks: true });
  const entry = entryOfTask(situation.states, taskMeant(situation.states, id, ownTaskKey(run, target.cwd)));
  const work = openWorkOf(entry);
  if (!work) return diffOfLanding(run, entry);
  if (entry.phase.kind === "review") return diffBetween(run, entry.phase.sealed.since, entry.phase.sealed.commit);
  return diffOfWork(siteOf(run, situation.journal, plan), work, taskViewOf(plan, situation, entry.key));
}

function diffOfLanding(run: Run, { id, phase }: TaskEntry): Promise<string> {
  if (phase.kind === "done" && phase.reason !== "merged" && phase.commit)
    return diffBetween(run, `${phase.commit}^`, phase.commit);
  throw new Refusal(`${quote(id)} has no work under way and no commit of its own, so there is nothing to show.`);
}

export interface TaskActivity {
  readonly lines: ActivityLine[];
  readonly nextByte: number;
  /** The file with all that its commands printed. */
  readonly log: string;
  /** A process is at work on it, so more may come. */
  readonly isLive: boolean;
}

/** A negative `fromByte` counts from the end. */
export function activityOfTask(target: RunTarget, id: string | undefined, fromByte = 0): Promise<TaskActivity> {
  const { run, entry } = lastEntryOf(target, id);
  const isLive = isAlive(holderOf(entry)) || isAlive(entry.command);
  return Promise.resolve({
    ...readActivity(run.folder, entry.key, fromByte),
    log: logOf(run.folder, entry.key),
    isLive,
  });
}
