// Takes a task up in two steps. `reserve` is quick, and done under the records' lock; `prepare` makes the worktree.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { once } from "../../base/memo";
import { openWorkOf, type TaskRecord, type WorkRecord } from "../../runner";
import type { TaskFailure } from "../../protocol/run";
import { readStatus } from "../git/gitStatus";
import { worktreeAt } from "../git/repository";
import { requireBaseTip } from "../git/base";
import { changeTask, type RunBeingChanged } from "./changeRun";
import { stampOf } from "../git/inspectWork";
import type { Run } from "./openRun";
import { thisProcess } from "../node/processes";
import { runInWorktree } from "./shell";
import { listWorktrees } from "../git/worktreeList";
import { addWorktree, freePlaces } from "../git/worktrees";

const MOST_SETUP_FILES = 1000;

export interface Reservation {
  readonly task: TaskRecord;
  readonly work: WorkRecord;
  /** Where a branch that does not exist yet is made. */
  readonly commit: string;
  readonly setup: string | undefined;
}

/** Makes this process the holder of each task, and gives a place to those that have none. */
export async function reserve(
  run: Run,
  { record, facts }: RunBeingChanged,
  tasks: readonly TaskRecord[],
): Promise<Reservation[]> {
  if (tasks.length === 0) return [];
  const baseTip = await requireBaseTip(run, record.base);
  const places = once(() => freePlaces(run));
  const reservations: Reservation[] = [];
  for (const task of tasks) {
    let work = openWorkOf(task);
    // A worktree that was claimed just now is newer than the facts.
    const found =
      work && worktreeAt(work.worktree)?.commonFolder === run.commonFolder ? undefined : facts.work.get(task.key);
    if (!work || (found && !found.tip)) {
      work = { ...(await places())(task), startCommit: baseTip, pendingStep: "checkout" };
    } else if (found) {
      const { branch } = found;
      const moved = (await listWorktrees(run.anyFolder)).find(
        (each) => each.branch === branch && each.path !== run.checkout && existsSync(each.path),
      );
      // A folder that is no longer a worktree may still hold someone's files, so it is left alone.
      const worktree = (work.isClaimed ?? existsSync(work.worktree)) ? (await places())(task).worktree : work.worktree;
      work = moved
        ? { ...work, worktree: moved.path, isClaimed: true }
        : { worktree, branch, startCommit: work.startCommit, pendingStep: "checkout", isClaimed: work.isClaimed };
    }
    const startedAt = task.startedAt ?? new Date().toISOString();
    Object.assign(task, { work, holder: thisProcess(), hasFailed: undefined, endedAt: undefined, startedAt });
    reservations.push({ task, work, commit: found?.tip ?? work.startCommit, setup: record.setup });
  }
  return reservations;
}

export async function prepare(
  run: Run,
  { task, work, commit, setup }: Reservation,
  signal?: AbortSignal,
): Promise<TaskFailure | undefined> {
  if (work.pendingStep === undefined) return undefined;
  if (work.pendingStep === "checkout") {
    signal?.throwIfAborted();
    const failure = await addWorktree(run, work, commit);
    if (failure) return failure;
    await changeTask(run, task.key, {}, { pendingStep: setup ? "setup" : undefined });
    if (!setup) return undefined;
  }
  const worktree = worktreeAt(work.worktree);
  // What lies in a claimed worktree already is someone's work, and so may be what came after a setup that failed.
  const untracked = async (): Promise<string[]> =>
    worktree
      ? (await readStatus(worktree)).entries
          .filter((entry) => entry.isUntracked && !entry.hasInnerChanges)
          .map(({ path }) => path)
      : [];
  const before = new Set(await untracked());
  const result = setup ? await runInWorktree(run, task, work.worktree, setup, { signal }) : undefined;
  const left = (await untracked()).filter((path) => !before.has(path) || Object.hasOwn(work.setupFiles ?? {}, path));
  if (left.length > MOST_SETUP_FILES)
    return {
      kind: "setup",
      text: `The setup left ${left.length} files that git does not ignore, such as ${left[0] ?? ""}. Ignore them, then start the task again.`,
    };
  const setupFiles = Object.fromEntries(left.map((path) => [path, stampOf(join(work.worktree, path))]));
  await changeTask(run, task.key, {}, { setupFiles, pendingStep: result?.ok === false ? "setup" : undefined });
  return result?.ok === false
    ? { kind: "setup", text: `The setup ${result.ending}. Mend it, then start the task again.`, output: result.output }
    : undefined;
}

export const recordFailure = (run: Run, { key }: TaskRecord, failure: TaskFailure): Promise<void> =>
  changeTask(run, key, { hasFailed: true, failure, endedAt: new Date().toISOString() });

export const release = (run: Run, { key }: TaskRecord): Promise<void> =>
  changeTask(run, key, { holder: undefined, command: undefined });
