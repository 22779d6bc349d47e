// Where each task of a run stands, and which may start.
import { quote } from "../base/text/words";
import type { TaskFailure } from "../protocol/run";
import { type Plan, replan } from "../planner/schedule/plan";
import type { StateOverride } from "../planner/schedule/state";
import { type Task, withAncestors } from "../planner/schedule/task";
import type { RunFacts } from "./facts";
import { matchRecords } from "./identity";
import { type Next, next } from "./next";
import { isRecordedAsDone, openWorkOf, type TaskRecord } from "./record";
import { isWorker } from "./scopes";

export interface Standing {
  /** The plan with the states of the run laid over those of the file. */
  readonly plan: Plan;
  /** By the task's id. */
  readonly records: ReadonlyMap<string, TaskRecord>;
  /** Of the tasks that have failed, by id. */
  readonly failures: ReadonlyMap<string, TaskFailure>;
}

/** A busy task is not done even if the base has all its work so far, since more may come. */
export const isDone = (record: TaskRecord, facts: RunFacts): boolean =>
  isRecordedAsDone(record) || (facts.work.get(record.key)?.isMerged === true && !facts.busy.has(record.key));

export const recordsOfTasks = (plan: Plan, records: readonly TaskRecord[], facts: RunFacts): Map<Task, TaskRecord> =>
  matchRecords(plan.tasks, records, (record) => record.isDoneInFile === true || isDone(record, facts));

export function standingOf(written: Plan, stored: readonly TaskRecord[], facts: RunFacts): Standing {
  const records = new Map<string, TaskRecord>();
  const failures = new Map<string, TaskFailure>();
  const states = new Map<string, StateOverride>();
  for (const [task, record] of recordsOfTasks(written, stored, facts)) {
    records.set(task.id, record);
    const hasWork = openWorkOf(record) !== undefined;
    const failure = failureOf(record, facts);
    if (isDone(record, facts)) states.set(task.id, { state: "done" });
    else if (task.done && !hasWork) continue;
    else if (record.mark === "held")
      states.set(task.id, { state: "held", keepsLocks: hasWork, heldBecause: "It was marked as held." });
    else if (failure) {
      failures.set(task.id, failure);
      const heldBecause = `It has failed. ${failure.text}`;
      states.set(task.id, { state: "held", keepsLocks: hasWork, hasFailed: true, heldBecause });
    } else if (hasWork) states.set(task.id, { state: "under-way" });
  }
  // `max_tasks` bounds the whole run, so a finished task makes no room for one that was left out.
  const leftOut = written.tasks.filter((task) => written.omissions.get(task)?.reason === "max_tasks");
  const pastMaxTasks = new Set(leftOut.map(({ id }) => id));
  return { plan: replan(written, { states, pastMaxTasks }), records, failures };
}

function failureOf(record: TaskRecord, facts: RunFacts): TaskFailure | undefined {
  const work = openWorkOf(record);
  if (record.hasFailed) return record.failure;
  if (!work || facts.busy.has(record.key)) return undefined;
  if (work.pendingStep) return { kind: "worktree", text: "Its start was interrupted. Start it again." };
  const found = facts.work.get(record.key);
  if (!found || found.hasWorktree) return undefined;
  const wayOut = found.tip
    ? "Start it again to go on from its last commit."
    : "Start it again, or mark it as done if its work was merged.";
  return { kind: "worktree", text: `Its worktree ${work.worktree} is gone. ${wayOut}` };
}

/** Like `next`, but an orchestrator that can start gives way to its subtasks, since those are the work. */
export function nextWorkers(plan: Plan): Next {
  const answer = next(plan);
  const opened = answer.ready.filter(({ agent }) => agent === "orchestrator");
  if (opened.length === 0) return answer;
  return nextWorkers(replan(plan, { states: new Map(opened.map(({ id }) => [id, { state: "under-way" }])) }));
}

/** What can start if only the `wanted` tasks ask to, so that one which nobody starts keeps no rival out. */
export function nextAmong(plan: Plan, wanted: (task: Task) => boolean): Next {
  const others = plan.tasks.filter((task) => task.state === "open" && isWorker(task) && !wanted(task));
  if (others.length === 0) return nextWorkers(plan);
  return nextWorkers(replan(plan, { states: new Map(others.map(({ id }) => [id, { state: "held" }])) }));
}

/** Why a task is not among the ready ones. A subtask of an orchestrator that waits has the orchestrator's reason. */
export function reasonToWait({ waiting }: Next, task: Task): string {
  for (const each of withAncestors(task)) {
    const text = waiting.find(({ id }) => id === each.id)?.reason.text;
    if (text !== undefined) return each === task ? text : `It is part of ${quote(each.id)}. ${text}`;
  }
  return "It is not scheduled.";
}
