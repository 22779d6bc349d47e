// The one way from a state to the next.
import { applyToTask, withPhase } from "./applyToTask";
import { addUsage, newEntry } from "./entries";
import type { QueueEvent, RecordedEvent, RunEvent, RunLevelEvent, TaskEvent } from "./events";
import { newsOf } from "./news";
import type { JournalState, Queue, TaskEntry } from "./state";

const MOST_NEWS = 200;

/** The state before a journal's first event. */
export const NO_RUN: JournalState = {
  checkout: "",
  file: "",
  root: "",
  list: 1,
  base: "",
  startedAt: "",
  planOptions: {},
  settings: {},
  idleFailures: 0,
  limits: new Map(),
  queue: { halves: [], suspects: [], base: { kind: "unknown" } },
  tasks: new Map(),
  news: [],
  length: 0,
};

export function apply(state: JournalState, event: RecordedEvent): JournalState {
  const next = changed({ ...state, length: state.length + 1 }, event, event.at);
  const news = newsOf(state, next, event);
  if (!news) return next;
  return { ...next, news: [...next.news.slice(1 - MOST_NEWS), { number: next.length, at: event.at, ...news }] };
}

export const applyAll = (state: JournalState, events: readonly RunEvent[], at: string): JournalState =>
  events.reduce<JournalState>((sum, event) => apply(sum, { ...event, at }), state);

function changed(state: JournalState, event: RunEvent, at: string): JournalState {
  switch (event.kind) {
    case "begun": {
      const { place, base, planBranch } = event;
      return { ...state, ...place, base, planBranch, startedAt: at, usage: undefined, queue: NO_RUN.queue };
    }
    case "migrated":
      return { ...withEntries(state, event.tasks), runner: event.runner };
    case "settingsGiven":
      return { ...state, settings: event.settings, planOptions: event.planOptions };
    case "planRead":
      return withPlan(state, event);
    case "runnerBegan":
      return { ...state, runner: event.holder, halt: undefined, idleFailures: 0, limits: new Map() };
    case "runnerEnded":
      return { ...state, runner: undefined };
    case "ended":
      return { ...state, runner: undefined, kept: event.kept };
    case "halted":
      return { ...state, halt: event.text };
    case "limitMet": {
      const { agent, until, text } = event;
      const count = (state.limits.get(agent)?.count ?? 0) + 1;
      return { ...state, limits: new Map(state.limits).set(agent, { until, count, text }) };
    }
    case "noted":
      return state;
    case "reopened":
      return withReopened(state, event);
    case "baseCheckWanted":
    case "baseChecked":
    case "trialBegan":
    case "trialCommandBegan":
    case "stackPassed":
    case "stackFailed":
    case "trialEnded":
      return { ...withEntries(state, entriesInTrial(state, event, at)), queue: queueAfter(state.queue, event) };
    default:
      return withTaskEvent(state, event, at);
  }
}

function withEntries(state: JournalState, entries: readonly TaskEntry[]): JournalState {
  if (entries.length === 0) return state;
  const tasks = new Map(state.tasks);
  for (const entry of entries) tasks.set(entry.key, entry);
  return { ...state, tasks };
}

function withTaskEvent(state: JournalState, event: TaskEvent, at: string): JournalState {
  const entry = state.tasks.get(event.key);
  if (!entry) return state;
  const next = withEntries(state, [applyToTask(entry, event, at, state.length)]);
  switch (event.kind) {
    case "turnEnded": {
      // An agent that has answered after its limit's end begins afresh with the shortest delay.
      const isOver = (name: string, until: string) => name === entry.dialogue.agent && event.report && until <= at;
      const limits = new Map([...state.limits].filter(([name, { until }]) => !isOver(name, until)));
      return { ...next, limits, usage: addUsage(state.usage, event.usage) };
    }
    case "judgingEnded":
      return { ...next, usage: addUsage(state.usage, event.usage) };
    case "failed":
      return { ...next, idleFailures: event.changedNothing ? state.idleFailures + 1 : 0 };
    case "queued":
      return { ...next, idleFailures: 0 };
    case "finished":
      return event.isChecked ? { ...next, queue: { ...next.queue, base: { kind: "passing" } } } : next;
    default:
      return next;
  }
}

/** The entry of a vanished task stays if it holds anything, since a task that was cut may be pasted back. */
function withPlan(state: JournalState, { named, gone }: Extract<RunLevelEvent, { kind: "planRead" }>): JournalState {
  const tasks = new Map(state.tasks);
  for (const key of gone) {
    const entry = tasks.get(key);
    const isBlank = entry?.phase.kind === "idle" && !entry.work && entry.disregarded.length === 0;
    if (entry && !isBlank) tasks.set(key, { ...entry, presence: "absent" });
    else tasks.delete(key);
  }
  for (const name of named) {
    const entry = tasks.get(name.key) ?? newEntry(name);
    const { id, title, idIsImplied, isDoneInFile } = name;
    const isTickIgnored = isDoneInFile && entry.isTickIgnored;
    tasks.set(name.key, { ...entry, id, title, idIsImplied, isDoneInFile, isTickIgnored, presence: "listed" });
  }
  return { ...state, tasks };
}

function withReopened(state: JournalState, event: Extract<RunLevelEvent, { kind: "reopened" }>): JournalState {
  const old = state.tasks.get(event.key);
  if (!old) return state;
  const { id, title, idIsImplied, isDoneInFile, presence } = old;
  const fresh: TaskEntry = {
    ...newEntry({ key: event.newKey, id, title, idIsImplied, isDoneInFile }),
    presence,
    disregarded: [...old.disregarded, ...event.disregarded],
    isTickIgnored: isDoneInFile,
    changedBy: state.length,
  };
  return withEntries(state, [{ ...old, presence: "superseded" }, fresh]);
}

function entriesInTrial(state: JournalState, event: QueueEvent, at: string): TaskEntry[] {
  const isBeginning = event.kind === "trialBegan";
  if (!isBeginning && event.kind !== "trialEnded") return [];
  return (isBeginning ? event.keys : (state.queue.trial?.keys ?? [])).flatMap((key) => {
    const entry = state.tasks.get(key);
    if (entry?.phase.kind !== "queued" && entry?.phase.kind !== "checking") return [];
    const moves = entry.phase.moves + (!isBeginning && event.hasBaseMoved ? 1 : 0);
    return withPhase(entry, { ...entry.phase, kind: isBeginning ? "checking" : "queued", moves }, at, state.length);
  });
}

function queueAfter(queue: Queue, event: QueueEvent): Queue {
  const { trial, base } = queue;
  switch (event.kind) {
    case "baseCheckWanted": {
      const isStillSo = "followsUncheckedWork" in base && base.followsUncheckedWork;
      return {
        ...queue,
        base: { kind: "due", followsUncheckedWork: event.followsUncheckedWork || isStillSo },
        trial: trial?.purpose === "base" ? { ...trial, isOutdated: true } : trial,
      };
    }
    case "baseChecked": {
      if (trial?.isOutdated) return queue;
      const { failure } = event;
      const followsUncheckedWork = base.kind === "due" && base.followsUncheckedWork;
      return { ...queue, base: failure ? { kind: "failing", failure, followsUncheckedWork } : { kind: "passing" } };
    }
    case "trialBegan": {
      const { purpose, keys, holder } = event;
      const halves = queue.halves.filter((half) => !half.some((key) => keys.includes(key)));
      return { ...queue, halves, trial: { purpose, keys, holder } };
    }
    case "trialCommandBegan":
      return { ...queue, trial: trial && { ...trial, command: event.process } };
    case "stackPassed": {
      const passed = new Set(event.stack.candidates.map(({ key }) => key));
      const suspects = queue.suspects.filter((key) => !passed.has(key));
      return { ...queue, suspects, trial: trial && { ...trial, passed: event.stack } };
    }
    case "stackFailed": {
      const suspects = event.isBlameless ? [] : event.halves.flat();
      return { ...queue, halves: [...event.halves, ...queue.halves], suspects };
    }
    case "trialEnded":
      return { ...queue, trial: undefined };
  }
}
