// A person's commands. Each gives its events, or refuses with the reason.
import { Refusal } from "../../base/refusal";
import { quote, series } from "../../base/text/words";
import { requireTask } from "../../planner/output/explanation";
import type { Task } from "../../planner/schedule/task";
import type { TaskFailure, TaskMark } from "../../protocol/run";
import { claimVerdict } from "../editRules";
import { isWorker, workersOf } from "../scopes";
import type { Landing } from "../work";
import { grants, questionIn, sortClaims } from "./afterTurn";
import { holderOf, isByHand, isUnbegun, openWorkOf, restingPhaseOf } from "./entries";
import type { RunEvent } from "./events";
import { reopening } from "./identity";
import { unlandedDependenciesText } from "./queue";
import { digestOf, inTurn, isReworded, rulesOf, type Situation } from "./situation";
import type { AgentReport, Holder, Offer, RestingPhase, TaskEntry } from "./state";
import { entryOfTask, nextAmong, nextWorkers, reasonToWait } from "./taskStates";

/** The entry of a task for which no process is responsible. */
function restingEntryOf({ states }: Situation, task: Task): TaskEntry & { phase: RestingPhase } {
  const entry = entryOfTask(states, task);
  const holder = holderOf(entry);
  const name = quote(task.id);
  if (!isWorker(task)) throw new Refusal(`${name} is an orchestrator, whose subtasks are the work. Name one of those.`);
  if (holder && !isUnbegun(entry.phase))
    throw new Refusal(
      `Process ${(entry.command ?? holder).pid} is at work on ${name}. Wait until it ends, or stop it.`,
    );
  return { ...entry, phase: restingPhaseOf(entry.phase) };
}

/** Without ids, every ready task and those that lost their worktree. A named task that cannot start is refused. */
export function tasksToStart({ states }: Situation, ids: readonly string[]): Task[] {
  const { plan } = states;
  const phaseOf = (task: Task) => entryOfTask(states, task).phase;
  if (ids.length === 0) {
    const ready = nextWorkers(plan).ready.map(({ id }) => requireTask(plan, id));
    const isLost = (task: Task, phase = phaseOf(task)) => phase.kind === "failed" && phase.isLost;
    return [
      ...plan.tasks.filter((task) => isLost(task)),
      ...ready.filter((task) => phaseOf(task).kind !== "preparingAhead"),
    ];
  }
  const named = ids.map((id) => requireTask(plan, id));
  const wanted = new Set(named.flatMap(workersOf).map(({ id }) => id));
  const upcoming = nextAmong(plan, ({ id }) => wanted.has(id));
  const obstacleOf = (task: Task): string | undefined => {
    const entry = entryOfTask(states, task);
    const work = openWorkOf(entry);
    if (task.done) return "It is done.";
    if (holderOf(entry)) return "A process is at work on it.";
    if (entry.phase.kind === "failed" || entry.phase.kind === "stopped") return undefined;
    if (task.state === "under-way") return work && `It is running already, in ${work.worktree}.`;
    return upcoming.ready.some(({ id }) => id === task.id) ? undefined : reasonToWait(upcoming, task);
  };
  const chosen = named.flatMap((task) => {
    const workers = workersOf(task);
    const startable = workers.filter((worker) => obstacleOf(worker) === undefined);
    if (startable.length > 0) return startable;
    throw new Refusal(`${quote(task.id)} cannot start. ${obstacleOf(workers.find(({ done }) => !done) ?? task) ?? ""}`);
  });
  return [...new Set(chosen)];
}

/** A new runner takes up what failed, and looks again at what waits only for a grant, since the plan may now allow it. */
export const takeOver = ({ states }: Situation, holder: Holder): RunEvent[] => [
  { kind: "runnerBegan", holder },
  ...(states.plan.tasks.some(({ done }) => !done)
    ? [{ kind: "baseCheckWanted", followsUncheckedWork: false } as const]
    : []),
  ...[...states.entries.values()].flatMap((entry) => {
    const { phase } = entry;
    const waitsForGrant = phase.kind === "asking" && phase.question.text === undefined && !phase.isByHand;
    return phase.kind === "failed" || waitsForGrant ? resumption(entry) : [];
  }),
];

function resumption({ key, phase, work }: TaskEntry): RunEvent {
  if (phase.kind === "stopped") return { kind: "resumed", key, next: phase.next };
  if (phase.kind === "asking" && phase.question.text === undefined) return { kind: "resumed", key, next: "landing" };
  if (phase.kind !== "failed") return { kind: "resumed", key, next: "agent" };
  const isAgentsOwn = phase.failure.kind === "agent" || phase.failure.kind === "timeout";
  const message = work && isAgentsOwn ? ({ kind: "failure", failure: phase.failure } as const) : undefined;
  return { kind: "resumed", key, next: phase.next, message };
}

export interface FinishRequest extends Omit<Offer, "returnsTo"> {
  /** The last message of a worker that OrchPlan did not start. */
  readonly report?: AgentReport;
}

/** No events if the task is done already. */
export function finish(situation: Situation, task: Task, holder: Holder, request: FinishRequest): RunEvent[] {
  const entry = restingEntryOf(situation, task);
  const { key, phase, work } = entry;
  const { report, ...terms } = request;
  const name = quote(task.id);
  const isMarked = phase.kind === "held" || (phase.kind === "done" && phase.reason === "marked");
  if (isMarked && work && !isUnbegun(phase.before ?? phase))
    throw new Refusal(`${name} is marked as ${phase.kind}. To land its work, mark it as open first.`);
  const isMergedByHand = phase.kind === "done" && phase.reason === "merged" && phase.before && work;
  if (isMergedByHand) return [{ kind: "offered", key, holder, offer: { ...terms, returnsTo: phase } }];
  if (!openWorkOf(entry) && task.done) return [];
  if (!openWorkOf(entry)) throw new Refusal(`${name} has not been started, so it has no work to land.`);

  const { granted, forPerson } = sortClaims(situation, task, report?.claims ?? []);
  const heard: RunEvent[] = report ? [{ kind: "turnEnded", key, report }, ...grants(key, granted)] : [];
  if (report?.outcome === "blocked") {
    const failure = { kind: "interrupted", text: "Its worker says that it is blocked, so nothing lands." } as const;
    const question = { text: questionIn(report), claims: forPerson };
    return [...heard, { kind: "asked", key, question, isByHand: isByHand(phase), failure }];
  }
  const doubt = request.anyway ? undefined : doubtAbout(situation, task, entry, report);
  if (doubt) return [...heard, { kind: "refused", key, failure: doubt }];
  const approvedTree = terms.approvedTree ?? (phase.kind === "review" ? phase.sealed.tree : undefined);
  const returnsTo: RestingPhase = phase.kind === "asking" && phase.isByHand ? { kind: "byHand" } : phase;
  return [...heard, { kind: "offered", key, holder, offer: { ...terms, approvedTree, returnsTo } }];
}

function doubtAbout(situation: Situation, task: Task, entry: TaskEntry, report?: AgentReport): TaskFailure | undefined {
  const { phase } = entry;
  const anyway = "or finish it with --anyway.";
  if (phase.kind === "stopped" && phase.next === "agent")
    return {
      kind: "interrupted",
      text: `Its agent has not finished, so the work may be half written. Run the plan again, ${anyway}`,
    };
  if (phase.kind === "asking" && phase.question.text !== undefined && !report?.outcome)
    return { kind: "interrupted", text: `Its agent has not finished, and waits for an answer. Reply to it, ${anyway}` };
  if (isReworded(situation, task, entry))
    return {
      kind: "reworded",
      text: `Its text has changed since its worker saw it. Have the work brought up to date and ${anyway.slice(3)}`,
    };
  const order = unlandedDependenciesText(task);
  return order === undefined ? undefined : { kind: "order", text: `${order} Finish that first, ${anyway}` };
}

export function reply(situation: Situation, task: Task, text: string): RunEvent[] {
  const entry = restingEntryOf(situation, task);
  const name = quote(task.id);
  if (text.trim() === "") throw new Refusal("The reply is empty.");
  if (task.done) throw new Refusal(`${name} is done, so no agent would hear this. To do it again, mark it as open.`);
  if (!openWorkOf(entry))
    throw new Refusal(`${name} has not begun, so no agent would hear this. Write it into the task.`);
  if (entry.phase.kind === "held") throw new Refusal(`${name} is held. Mark it as open first.`);
  return [{ kind: "replied", key: entry.key, text }];
}

/** `paths` count from the project root. A task at work may be granted a file too. */
export function allow(situation: Situation, task: Task, paths: readonly string[]): RunEvent[] {
  const entry = entryOfTask(situation.states, task);
  const { key, phase, dialogue } = entry;
  if (!openWorkOf(entry))
    throw new Refusal(`${quote(task.id)} has no work under way. To give it a file, add that to its scope in the plan.`);
  const rules = rulesOf(situation, task);
  const refused = paths.filter((path) => claimVerdict(rules, situation.written.files, path) === "refused");
  if (refused.length > 0)
    throw new Refusal(`${series(refused.map(quote))} cannot be granted. Name files of the project.`);
  const asked = [...(phase.kind === "asking" ? phase.question.claims : []), ...(dialogue.report?.claims ?? [])];
  const claims = paths
    .filter((path) => !dialogue.claims.some((claim) => claim.path === path))
    .map((path) => ({ path, reason: asked.find((claim) => claim.path === path)?.reason || "A person granted it." }));
  return inTurn(situation, [() => grants(key, claims), (current) => afterGrant(current, task, entry, paths)]);
}

function afterGrant(situation: Situation, task: Task, { key, phase }: TaskEntry, paths: readonly string[]): RunEvent[] {
  if (phase.kind === "failed" && phase.failure.kind === "stray") return [{ kind: "resumed", key, next: "landing" }];
  if (phase.kind !== "asking" || phase.question.claims.length === 0) return [];
  const { question, isByHand: isOwn } = phase;
  const rules = rulesOf(situation, task);
  const left = question.claims.filter(({ path }) => claimVerdict(rules, situation.written.files, path) !== "own");
  if (left.length === question.claims.length) return [];
  if (left.length > 0) return [{ kind: "asked", key, question: { ...question, claims: left }, isByHand: isOwn }];
  if (isOwn)
    return [{ kind: "handedToPerson", key, digest: entryOfTask(situation.states, task).dialogue.briefedText ?? "" }];
  if (question.text === undefined) return [{ kind: "resumed", key, next: "landing" }];
  return [{ kind: "resumed", key, next: "agent", message: { kind: "granted", paths } }];
}

/** A mark on an orchestrator goes to its subtasks. No work is deleted: a reopened task leaves its old worktree to `end`. */
export function mark(situation: Situation, meant: Task, given: TaskMark, landings: readonly Landing[]): RunEvent[] {
  const tasks = workersOf(meant).filter((task) => task === meant || !task.done || (given === "open" && meant.done));
  return inTurn(
    situation,
    tasks.map((task) => (current) => markOne(current, task, given, landings)),
  );
}

function markOne(situation: Situation, task: Task, given: TaskMark, landings: readonly Landing[]): RunEvent[] {
  const entry = restingEntryOf(situation, task);
  const { key, phase } = entry;
  const name = quote(task.id);
  if (given === "done") return task.done ? [] : [{ kind: "finished", key, reason: "marked", changed: [] }];
  if (phase.kind === "done" && phase.reason !== "marked") {
    if (given === "open") return [reopening(situation.journal, entry, commitsOf(situation, task, landings))];
    throw new Refusal(`${name} is done, so there is nothing to hold. To do it again, mark it as open.`);
  }
  if (entry.isDoneInFile && !entry.isTickIgnored && !openWorkOf(entry))
    throw new Refusal(`The task file says that ${name} is done, and no run wrote that. Change it there.`);
  if (given === "held") return [{ kind: "held", key, because: "It was marked as held." }];
  if (phase.kind === "held" || phase.kind === "done") return liftMark(situation, task, entry, landings);
  if (!isUnbegun(phase))
    return phase.kind === "review" ? [{ kind: "resumed", key, next: "landing" }] : [resumption(entry)];
  if (task.state === "held" && !situation.states.keptOut.has(task.id))
    throw new Refusal(`The task file holds ${name} back. Change it there.`);
  return [];
}

/** The worktree goes back to whoever had it. A commit that was reverted must not hold the task again. */
function liftMark(
  situation: Situation,
  task: Task,
  entry: TaskEntry & { phase: RestingPhase },
  landings: readonly Landing[],
) {
  const { key, phase, disregarded } = entry;
  const before = "before" in phase ? phase.before : undefined;
  const commits = commitsOf(situation, task, landings).filter((commit) => !disregarded.includes(commit));
  if (before?.kind === "idle" && commits.length > 0) return [reopening(situation.journal, entry, commits)];
  const restored: RunEvent = { kind: "restored", key };
  return before?.kind === "failed" ? [restored, resumption({ ...entry, phase: before })] : [restored];
}

const commitsOf = (situation: Situation, task: Task, landings: readonly Landing[]): string[] =>
  landings.filter(({ digest }) => digest === digestOf(situation, task)).map(({ commit }) => commit);

/** Reopens every task that a run has landed. */
export const again = (situation: Situation, landings: readonly Landing[]): RunEvent[] =>
  inTurn(
    situation,
    situation.written.tasks.filter(isWorker).flatMap((task) => {
      const entry = entryOfTask(situation.states, task);
      if (entry.phase.kind !== "done" || entry.phase.reason === "marked") return [];
      return ({ journal }: Situation) => [reopening(journal, entry, commitsOf(situation, task, landings))];
    }),
  );
