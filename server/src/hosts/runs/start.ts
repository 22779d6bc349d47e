// `orchplan start`.
import { existsSync } from "node:fs";
import { unique } from "../../base/collections";
import { Refusal } from "../../base/refusal";
import { quote } from "../../base/text/words";
import type { StartResult } from "../../protocol/run";
import {
  again,
  entryOf,
  entryOfTask,
  inTurn,
  openWorkOf,
  type RunEvent,
  type Situation,
  type TaskEntry,
  tasksToStart,
  type Work,
} from "../../runner";
import { claimWorktree } from "../git";
import { listWorktrees } from "../git/worktreeList";
import { beginCall, type BeginOptions, takenAsDone, warningsBeforeWork } from "./begin";
import type { RunCall } from "./call";
import { carryOut } from "./loop";
import { openRun, requireWorktree, type RunTarget } from "./openRun";
import { ownerOf } from "./store";

export interface StartOptions extends BeginOptions {
  /** By default every ready task. An orchestrator stands for its ready subtasks. */
  readonly ids?: readonly string[];
  /** Claims the worktree at the target's `cwd` for one task. */
  readonly here?: boolean;
  /** Reopens the tasks that a run has landed. */
  readonly again?: boolean;
  readonly signal?: AbortSignal;
}

export async function startTasks(target: RunTarget, options: StartOptions = {}): Promise<StartResult> {
  const here = options.here ? requireWorktree(target.cwd ?? ".") : undefined;
  // A run that begins in a worker's worktree must not take that worker's copy of the list for the plan.
  const main = here && (await listWorktrees(here.top)).find(({ path, head }) => head && existsSync(path))?.path;
  const call = await beginCall(openRun(target, main), options);
  const claimed = here && (await claimWorktree(call.site, here));
  const ids = unique(options.ids ?? []);
  let chosen: TaskEntry[] = [];
  const choose = (situation: Situation): RunEvent[] => {
    const ready = tasksToStart(situation, ids).map((task) => entryOfTask(situation.states, task));
    chosen = claimed && ids.length === 0 ? ready.slice(0, 1) : ready;
    const takenUp = chosen.map(({ key }): RunEvent => ({ kind: "takenUp", key, holder: call.holder, next: "person" }));
    return [...(claimed ? claim(call, situation, claimed, chosen) : []), ...takenUp];
  };
  await call.change((situation) =>
    inTurn(situation, [(now) => (options.again ? again(now, call.facts.landings) : []), choose]),
  );

  const firstEffects = chosen.map(({ key }) => ({ kind: "prepare", key }) as const);
  const [before] = await Promise.all([
    chosen.length > 0 ? warningsBeforeWork(call) : takenAsDone(call),
    carryOut(call, { mandate: { holder: call.holder }, signal: options.signal, firstEffects }),
  ]);
  options.signal?.throwIfAborted();
  const { journal } = call;
  const result: StartResult = { started: [], failed: [], base: journal.base, warnings: [...before, ...call.notes] };
  for (const { id, phase, work } of chosen.map(({ key }) => entryOf(journal, key))) {
    if (phase.kind === "failed") result.failed.push({ id, failure: phase.failure });
    else if (work) result.started.push({ id, branch: work.branch, worktree: work.worktree });
  }
  return result;
}

function claim(call: RunCall, { journal }: Situation, work: Work, [entry, another]: readonly TaskEntry[]): RunEvent[] {
  const owner = ownerOf(requireWorktree(work.worktree));
  // This run's own entry may be newer than the one on disk.
  const holder = owner?.folder === call.run.folder ? journal.tasks.get(owner.task.key) : owner?.task;
  if (holder && openWorkOf(holder) && holder !== entry)
    throw new Refusal(`This worktree belongs to ${quote(holder.id)}. Finish that task first.`);
  if (another) throw new Refusal("A worktree holds one task, so name one with --here.");
  if (!entry || entry.work?.worktree === work.worktree) return [];
  if (call.facts.work.get(entry.key)?.tip ?? entry.phase.kind === "preparedAhead")
    throw new Refusal(
      `${quote(entry.id)} has work in ${entry.work?.worktree ?? ""}. Start it without --here to go on with that.`,
    );
  const earlier = [...journal.tasks.values()].filter((each) => each.work?.worktree === work.worktree);
  return [
    ...earlier.map(({ key }): RunEvent => ({ kind: "workRemoved", key })),
    { kind: "workPlaced", key: entry.key, work },
  ];
}
