// All that a decision may look at.
import { once, remember } from "../../base/memo";
import type { SourceMap } from "../../planner/formats/sourceMap";
import type { Plan } from "../../planner/schedule/plan";
import type { Task } from "../../planner/schedule/task";
import type { EditRules } from "../editRules";
import { editRulesOf, type PlanPaths } from "../scopes";
import { textDigestOf } from "../taskText";
import { applyAll } from "./apply";
import type { RunEvent } from "./events";
import type { JournalState, TaskEntry } from "./state";
import { type TaskStates, taskStatesOf } from "./taskStates";

/** The plan that counts. */
export interface PlanReading {
  readonly written: Plan;
  readonly sources: SourceMap;
  readonly paths: PlanPaths;
}

export interface Situation extends PlanReading {
  readonly journal: JournalState;
  readonly now: string;
  readonly states: TaskStates;
}

export function situationOf({ written, sources, paths }: PlanReading, journal: JournalState, now: string): Situation {
  const states = once(() => taskStatesOf(written, journal));
  return {
    written,
    sources,
    paths,
    journal,
    now,
    // Scheduling is the dear part, and many decisions need none.
    get states() {
      return states();
    },
  };
}

export const situationAfter = (situation: Situation, events: readonly RunEvent[]): Situation =>
  events.length === 0
    ? situation
    : situationOf(situation, applyAll(situation.journal, events, situation.now), situation.now);

/** The events of several steps, each of which sees what those before it did. */
export function inTurn(
  first: Situation,
  steps: readonly ((situation: Situation) => readonly RunEvent[])[],
): RunEvent[] {
  let situation = first;
  return steps.flatMap((step) => {
    const events = step(situation);
    situation = situationAfter(situation, events);
    return events;
  });
}

const digests = new WeakMap<Task["source"], string>();

export const digestOf = ({ sources }: PlanReading, task: Task): string =>
  remember(digests, task.source, () => textDigestOf(sources, task));

/** The task's text has changed since its worker saw it. */
export const isReworded = (reading: PlanReading, task: Task, { dialogue: { briefedText } }: TaskEntry): boolean =>
  Boolean(briefedText) && briefedText !== digestOf(reading, task);

/** `task` may be that of an earlier situation, which is another object. */
export function rulesOf({ states, paths, journal }: Situation, task: Task): EditRules {
  const entry = states.entries.get(task.id);
  return editRulesOf(states.plan, (entry && states.tasks.get(entry.key)) ?? task, paths, {
    claims: entry?.dialogue.claims.map(({ path }) => path) ?? [],
    strictScope: journal.settings.strictScope,
  });
}
