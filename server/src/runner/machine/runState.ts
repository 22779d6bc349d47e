// The one answer to "how do things stand?", from the plan, the journal and what git says.
import { quote } from "../../base/text/words";
import type { Task } from "../../planner/schedule/task";
import type { Activity, Usage } from "../../protocol/agents";
import type { OrphanedWork, RunConflict, RunProgress, RunState, RunTask, RunTaskState } from "../../protocol/run";
import { strayFinder } from "../editRules";
import type { WorkFacts } from "../facts";
import type { Next } from "../next";
import { isWorker, partsOf } from "../scopes";
import { agentFor } from "../settings";
import { addUsage, holderOf, isByHand, isUnbegun, openWorkOf, shownPhaseOf } from "./entries";
import { longestChainOf } from "./longestChain";
import { pauseText } from "./news";
import { isInQueue, whyNotCheckedYet } from "./queue";
import { rulesOf, type Situation } from "./situation";
import type { JournalState, TaskEntry } from "./state";
import { entryOfTask, nextWorkers, reasonToWait, type TaskStates } from "./taskStates";

/** What a host has found out, besides the journal. Maps are by key. */
export interface Sightings {
  /** The absolute path of the task file. */
  readonly file: string;
  readonly hasRun: boolean;
  readonly work: ReadonlyMap<string, WorkFacts>;
  /** With keys for `tasks`. */
  readonly conflicts: readonly RunConflict[];
  readonly logs: ReadonlyMap<string, string>;
  /** Of the agents that are at work. The usage is that of their present turn. */
  readonly live: ReadonlyMap<string, { readonly activity?: Activity; readonly usage?: Usage }>;
  readonly warnings: readonly string[];
}

export function runStateOf(situation: Situation, seen: Sightings): RunState {
  const { journal, states } = situation;
  const upcoming = nextWorkers(states.plan);
  const shown = shownStatesOf(states, upcoming);
  const tasks = states.plan.tasks.map((task): RunTask => {
    const state = shown.get(task) ?? "waiting";
    const entry = entryOfTask(states, task);
    return {
      ...recordedTaskOf(entry, seen),
      parent: task.parent?.id,
      agent: isWorker(task) ? "worker" : "orchestrator",
      state,
      reason: state === "waiting" || state === "held" ? reasonToWait(upcoming, task) : reasonOf(situation, task, state),
      ...(state === "done" && isWorker(task) && entry.phase.kind !== "done" && { doneBecause: "file" }),
      ...presentWorkOf(situation, task, entry, seen.work.get(entry.key)),
    };
  });
  const idOf = (key: string): string | undefined => states.tasks.get(key)?.id;
  const conflicts = seen.conflicts
    .filter((conflict) => conflict.tasks.every(idOf))
    .map(({ tasks: keys, files }) => ({ tasks: keys.map((key) => idOf(key) ?? key), files }));
  const orphans = [...journal.tasks.values()].flatMap((entry): OrphanedWork[] => {
    const [work, found] = [openWorkOf(entry), seen.work.get(entry.key)];
    if (!work || !found?.tip || states.tasks.has(entry.key)) return [];
    return [{ id: entry.id, title: entry.title, branch: found.branch ?? undefined, worktree: work.worktree }];
  });
  const warnings = [...seen.warnings, ...upcoming.warnings, ...orphans.map(orphanText)];
  return { ...runOf(journal, tasks, seen), conflicts, orphans, warnings };
}

/** A run as its journal alone tells it, for one that has ended and whose plan may be gone. */
export function recordedStateOf(journal: JournalState, seen: Sightings): RunState {
  const entries = [...journal.tasks.values()].filter(
    ({ presence, phase, isDoneInFile }) => presence === "listed" && !(isDoneInFile && phase.kind === "idle"),
  );
  const tasks = entries.map((entry) => recordedTaskOf(entry, seen));
  return { ...runOf(journal, tasks, seen), conflicts: [], orphans: [], warnings: [...seen.warnings] };
}

function runOf(journal: JournalState, tasks: RunTask[], { file, hasRun, live }: Sightings) {
  const { list, base, startedAt, runner, settings, halt, queue, news } = journal;
  const progress: RunProgress = { waiting: 0, ready: 0, running: 0, failed: 0, held: 0, done: 0, total: 0 };
  for (const { state } of tasks.filter(({ agent }) => agent === "worker")) {
    progress[state]++;
    progress.total++;
  }
  const finished = progress.done === progress.total;
  const failing = queue.base.kind === "failing" ? queue.base : undefined;
  return {
    file,
    list,
    hasRun,
    ...(hasRun && {
      base,
      startedAt,
      runnerPid: runner?.pid,
      settings,
      usage: [...live.values()].reduce((sum, { usage }) => addUsage(sum, usage), journal.usage),
      halt: finished ? undefined : halt,
      baseFailure: failing && { ...failing.failure, followsUncheckedWork: failing.followsUncheckedWork },
      longestChain: longestChainOf(tasks),
      news: [...news],
    }),
    tasks,
    progress,
    finished,
  };
}

function recordedTaskOf(entry: TaskEntry, { logs, live }: Sightings): RunTask {
  const { key, id, title, phase, dialogue, startedAt, endedAt, spans } = entry;
  const done = phase.kind === "done" ? phase : undefined;
  const commit = done?.reason === "merged" ? undefined : done?.commit;
  const work = isUnbegun(phase) ? undefined : entry.work;
  const isEnded = phase.kind === "done" || phase.kind === "failed" || phase.kind === "held";
  return {
    id,
    title,
    agent: "worker",
    state: isEnded ? phase.kind : isUnbegun(phase) ? "waiting" : "running",
    phase: shownPhaseOf(phase),
    reason: phase.kind === "held" ? phase.because : undefined,
    isByHand: isByHand(phase) || undefined,
    holderPid: isUnbegun(phase) ? undefined : holderOf(entry)?.pid,
    doneBecause: done?.reason,
    question: phase.kind === "asking" ? phase.question : undefined,
    objection: phase.kind === "review" ? phase.objection : undefined,
    sealedTree: phase.kind === "review" ? phase.sealed.tree : undefined,
    claims: [...dialogue.claims],
    report: dialogue.report?.text || undefined,
    workedBy: dialogue.agent,
    activity: live.get(key)?.activity,
    usage: addUsage(dialogue.usage, live.get(key)?.usage),
    denials: dialogue.denials.length > 0 ? [...dialogue.denials] : undefined,
    spans: spans.length > 0 ? [...spans] : undefined,
    startedAt,
    endedAt,
    attempts: dialogue.attempts || undefined,
    branch: work?.branch ?? undefined,
    worktree: work?.worktree,
    since: commit && `${commit}^`,
    commit,
    changed: [...(done?.changed ?? [])],
    strays: [],
    strayDetails: [],
    failure: done ? undefined : phase.kind === "failed" ? phase.failure : entry.lastFailure,
    log: logs.get(key),
  };
}

function presentWorkOf(situation: Situation, task: Task, entry: TaskEntry, found?: WorkFacts): Partial<RunTask> {
  if (!found || !openWorkOf(entry)) return {};
  const shown = entry.phase.kind === "review" ? entry.phase.sealed : undefined;
  const changed = [...(shown?.changed ?? found.changes.map(({ path }) => path))];
  const strayAt = changed.length > 0 ? strayFinder(rulesOf(situation, task), situation.written.files) : undefined;
  const strayDetails = changed.flatMap((path) => strayAt?.(path) ?? []);
  return {
    branch: found.branch ?? undefined,
    worktree: found.hasWorktree ? entry.work?.worktree : undefined,
    since: shown?.since ?? found.since,
    changed,
    strays: strayDetails.map(({ path }) => path),
    strayDetails,
  };
}

function shownStatesOf(states: TaskStates, upcoming: Next): Map<Task, RunTaskState> {
  const ready = new Set(upcoming.ready.map(({ id }) => id));
  const shown = new Map<Task, RunTaskState>();
  const stateOf = (task: Task): RunTaskState => {
    if (task.state === "done") return "done";
    if (!isWorker(task)) {
      const inner = partsOf(task).map((subtask) => shown.get(subtask));
      return (["running", "ready", "failed", "held"] as const).find((state) => inner.includes(state)) ?? "waiting";
    }
    if (task.state === "under-way") return "running";
    if (task.state !== "held" || states.keptOut.has(task.id)) return ready.has(task.id) ? "ready" : "waiting";
    return entryOfTask(states, task).phase.kind === "failed" ? "failed" : "held";
  };
  for (const task of states.plan.tasks.toReversed()) shown.set(task, stateOf(task));
  return shown;
}

/** Why a running task is not moving. */
function reasonOf(situation: Situation, task: Task, state: RunTaskState): string | undefined {
  if (state !== "running" || !isWorker(task)) return undefined;
  const { journal, states } = situation;
  const entry = entryOfTask(states, task);
  const { phase } = entry;
  if (isUnbegun(phase)) return "The file says that it is under way.";
  if (phase.kind === "due") return "It waits for a free agent.";
  if (phase.kind === "judging" || phase.kind === "dueForJudging") return "The reviewer judges it.";
  if (phase.kind === "paused") {
    const limit = journal.limits.get(agentFor(journal.settings, task));
    return `Its agent has met a usage limit.${limit ? ` ${pauseText(limit.until)}` : ""}`;
  }
  const isWaitingToLand = isInQueue(entry) || (phase.kind === "stopped" && phase.next === "landing");
  const obstacle = isWaitingToLand ? whyNotCheckedYet(situation, entry) : undefined;
  if (phase.kind !== "stopped" || obstacle !== undefined) return obstacle;
  const cause = phase.next === "landing" ? "Its work has yet to land." : "Its agent has not finished.";
  return `${cause} It goes on when ${journal.runner && !journal.halt ? "an agent is free" : "the plan is run again"}.`;
}

const orphanText = ({ id, title, worktree }: OrphanedWork): string =>
  `The plan no longer has ${quote(id)} (${title}), so its work in ${worktree} cannot land. Put the task back, or merge the work by hand.`;

/** What gives a command the status 1. */
export const hasTrouble = ({ tasks, conflicts, orphans, baseFailure }: RunState): boolean =>
  conflicts.length > 0 ||
  orphans.length > 0 ||
  baseFailure?.followsUncheckedWork === true ||
  tasks.some(({ state, strays }) => state === "failed" || strays.length > 0);
