// The plan with the states that a run gives its tasks, and which of them may start.
import { quote } from "../../base/text/words";
import { type Plan, replan } from "../../planner/schedule/plan";
import type { StateOverride } from "../../planner/schedule/state";
import { type Task, withAncestors } from "../../planner/schedule/task";
import { type Next, next } from "../next";
import { holdersOf, isWorker } from "../scopes";
import { isUnbegun, openWorkOf, waitsForPerson } from "./entries";
import { matchEntries } from "./identity";
import type { JournalState, TaskEntry } from "./state";

export interface TaskStates {
  /** With the states of the run laid over those of the file. */
  readonly plan: Plan;
  /** As its file states it. */
  readonly written: Plan;
  /** By the task's id. */
  readonly entries: ReadonlyMap<string, TaskEntry>;
  /** The tasks of `plan`, by the key of their entry. */
  readonly tasks: ReadonlyMap<string, Task>;
  /** The ids of those that wait only because another task has claimed a file of theirs. */
  readonly keptOut: ReadonlySet<string>;
}

export function taskStatesOf(written: Plan, journal: JournalState): TaskStates {
  const matches = matchEntries(written.tasks, journal);
  const entries = new Map([...matches].map(([{ id }, entry]) => [id, entry]));
  const states = new Map([...statesPastTicks(written, matches), ...statesOfEntries(matches)]);
  const keptOut = statesUnderClaims(written, matches, states);
  // `max_tasks` bounds the whole run, so a finished task makes no room for one that was left out.
  const leftOut = written.tasks.filter((task) => written.omissions.get(task)?.reason === "max_tasks");
  const plan = replan(written, {
    states: new Map([...states, ...keptOut]),
    pastMaxTasks: new Set(leftOut.map(({ id }) => id)),
    // A task that waits for a person keeps its locks, and frees its agent's place.
    cap: written.cap + [...entries.values()].filter(({ phase }) => waitsForPerson(phase)).length,
  });
  const keyed = plan.tasks.flatMap((task): [string, Task][] => {
    const entry = entries.get(task.id);
    return entry ? [[entry.key, task]] : [];
  });
  return { plan, written, entries, tasks: new Map(keyed), keptOut: new Set(keptOut.keys()) };
}

type States = Map<string, StateOverride>;

function statesOfEntries(matches: ReadonlyMap<Task, TaskEntry>): States {
  const states: States = new Map();
  for (const [{ id, done }, entry] of matches) {
    const { phase } = entry;
    const keepsLocks = openWorkOf(entry) !== undefined;
    if (phase.kind === "done") states.set(id, { state: "done" });
    else if (done && !entry.isTickIgnored && !keepsLocks) continue;
    else if (phase.kind === "held") states.set(id, { state: "held", keepsLocks, heldBecause: phase.because });
    else if (phase.kind === "failed")
      states.set(id, {
        state: "held",
        keepsLocks,
        hasFailed: true,
        heldBecause: `It has failed. ${phase.failure.text}`,
      });
    else if (!isUnbegun(phase)) states.set(id, { state: "under-way" });
  }
  return states;
}

/** A task that is to be done once more is open, with the orchestrators above it, though the file has ticked them. */
function statesPastTicks({ tasks }: Plan, matches: ReadonlyMap<Task, TaskEntry>): States {
  const reopened = new Set([...matches].flatMap(([task, entry]) => (entry.isTickIgnored ? withAncestors(task) : [])));
  if (reopened.size === 0) return new Map();
  return new Map(
    tasks.filter(({ done }) => done).map((task) => [task.id, { state: reopened.has(task) ? "open" : "done" }]),
  );
}

/** A claim that was granted is one of its task's locks. */
function statesUnderClaims(written: Plan, matches: ReadonlyMap<Task, TaskEntry>, others: States): States {
  const states: States = new Map();
  for (const [claimant, entry] of matches) {
    for (const { path } of openWorkOf(entry) ? entry.dialogue.claims : []) {
      const heldBecause = `${quote(claimant.id)} has claimed ${path}, which is in its scope.`;
      for (const { id, state } of holdersOf(written, path))
        if ((others.get(id)?.state ?? state) === "open") states.set(id, { state: "held", heldBecause });
    }
  }
  return states;
}

/** For states whose journal is in step with the plan. */
export function entryOfTask({ entries }: TaskStates, { id }: Pick<Task, "id">): TaskEntry {
  const entry = entries.get(id);
  if (!entry) throw new RangeError(`No entry for ${id}`);
  return entry;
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
