// What one call of OrchPlan does next. Each effect comes with the event that says it has begun, so no other call takes it.
import type { Task } from "../../planner/schedule/task";
import { agentFor } from "../settings";
import { holderOf, isSameHolder, isUnbegun, waitsForPerson } from "./entries";
import type { RunEvent } from "./events";
import { comingNext, readyByChain } from "./order";
import { isInQueue, nextStack } from "./queue";
import { digestOf, isReworded, type Situation, situationAfter } from "./situation";
import type { Holder, Phase, TaskEntry } from "./state";
import { entryOfTask } from "./taskStates";

/** Worktrees that are made ahead cost disk and set-ups, and may never be used. */
const MOST_AHEAD = 4;

/** What a call may do. Without `runner` it only carries on the tasks that it holds. */
export interface Mandate {
  readonly holder: Holder;
  readonly runner?: {
    readonly jobs: number;
    readonly retries: number;
    readonly validate?: boolean;
    /** It does not end while a task waits for a person. */
    readonly staysForAnswers?: boolean;
  };
}

export type Effect =
  | { readonly kind: "prepare" | "turn" | "seal" | "judge"; readonly key: string }
  | { readonly kind: "checkStack"; readonly keys: readonly string[] }
  | { readonly kind: "checkBase" };

interface Decision {
  readonly events: readonly RunEvent[];
  readonly effect?: Effect;
}

/** Every step that can be taken now. */
export function decideAll(first: Situation, mandate: Mandate): { events: RunEvent[]; effects: Effect[] } {
  const all = { events: [] as RunEvent[], effects: [] as Effect[] };
  for (let situation = first; ;) {
    const decisions = decide(situation, mandate);
    if (decisions.length === 0) return all;
    const events = decisions.flatMap((decision) => decision.events);
    all.events.push(...events);
    all.effects.push(...decisions.flatMap(({ effect }) => effect ?? []));
    situation = situationAfter(situation, events);
  }
}

/** Steps that do not depend on each other. */
function decide(situation: Situation, mandate: Mandate): Decision[] {
  const own = [...situation.journal.tasks.values()].filter((entry) => isSameHolder(holderOf(entry), mandate.holder));
  const steps = own.flatMap((entry) => nextStepOf(situation, entry) ?? []);
  if (steps.length > 0) return steps;
  const starts = mandate.runner ? startsOf(situation, mandate.holder, mandate.runner) : [];
  if (starts.length > 0) return starts;
  return [...trialOf(situation, mandate, own), ...aheadOf(situation, mandate)];
}

const WAITING = new Set<Phase["kind"]>(["due", "paused", "prepared", "offered", "dueForJudging", "queued"]);

/** The steps that need no free agent. */
function nextStepOf(situation: Situation, entry: TaskEntry): Decision | undefined {
  const { key, phase } = entry;
  if (!WAITING.has(phase.kind)) return undefined;
  const task = situation.states.tasks.get(key);
  if (!task) return { events: [{ kind: "interrupted", key }] };
  if (phase.kind === "offered") return { events: [{ kind: "sealBegan", key }], effect: { kind: "seal", key } };
  if (isInQueue(entry) && !entry.phase.offer.returnsTo && isReworded(situation, task, entry))
    return { events: [{ kind: "sentBack", key, message: { kind: "reworded" } }] };
  const agent = agentFor(situation.journal.settings, task);
  if (phase.kind !== "due" && phase.kind !== "prepared") return undefined;
  if (isLimited(situation, agent)) return { events: [{ kind: "paused", key }] };
  if (phase.kind === "due") return undefined;
  if (isOverBudget(situation)) return { events: [{ kind: "interrupted", key }] };
  const turnBegan = { kind: "turnBegan", key, agent, digest: digestOf(situation, task) } as const;
  return { events: [turnBegan], effect: { kind: "turn", key } };
}

const isLimited = ({ journal, now }: Situation, agent: string): boolean =>
  (journal.limits.get(agent)?.until ?? "") > now;

const isOverBudget = ({ journal: { settings, usage } }: Situation): boolean =>
  Boolean(settings.budget) && (usage?.cost ?? 0) >= (settings.budget ?? 0);

/** When the next limit ends. */
export const nextWakeOf = ({ journal, now, states }: Situation): string | undefined =>
  journal.limits.size === 0 || states.plan.tasks.every(({ done }) => done)
    ? undefined
    : [...journal.limits.values()]
        .map(({ until }) => until)
        .filter((until) => until > now)
        .sort()[0];

const takesAgentsPlace = (phase: Phase): boolean =>
  phase.kind === "preparing" ? phase.next === "agent" : ["prepared", "working", "judging"].includes(phase.kind);

/** Work that is begun goes before new work, and work that only has to land needs no agent. */
function startsOf(situation: Situation, holder: Holder, { jobs }: NonNullable<Mandate["runner"]>): Decision[] {
  const { journal, states, written } = situation;
  const { settings, halt } = journal;
  const takeUp = ({ key }: TaskEntry, next: "agent" | "landing"): Decision => ({
    events: [{ kind: "takenUp", key, holder, next }],
    effect: { kind: "prepare", key },
  });
  const hasAgent = (task: Task): boolean => !isLimited(situation, agentFor(settings, task));
  const [landings, turns]: [Decision[], Decision[]] = [[], []];
  for (const [key, task] of states.tasks) {
    const entry = entryOfTask(states, task);
    const { phase } = entry;
    const isStopped = phase.kind === "stopped" && !task.source.needsPerson;
    const isOwn = isSameHolder(holderOf(entry), holder);
    if (isStopped && phase.next === "landing") landings.push(takeUp(entry, "landing"));
    else if (isStopped || (isOwn && phase.kind === "due")) turns.push(takeUp(entry, "agent"));
    else if (isOwn && phase.kind === "paused" && hasAgent(task)) turns.push(takeUp(entry, "agent"));
    else if (isOwn && phase.kind === "dueForJudging" && !isLimited(situation, settings.reviewer ?? ""))
      turns.unshift({ events: [{ kind: "judgingBegan", key }], effect: { kind: "judge", key } });
  }
  if (halt !== undefined) return landings;
  const busy = [...journal.tasks.values()].filter(({ phase }) => takesAgentsPlace(phase)).length;
  const free = Math.max(Math.min(jobs, written.cap) - busy, 0);
  // One whose worktree is still being made ahead keeps its place, and starts when that is done.
  const ready = (free > turns.length ? readyByChain(states.plan, hasAgent) : []).map((task) => {
    const entry = entryOfTask(states, task);
    return entry.phase.kind === "preparingAhead" ? [] : [takeUp(entry, "agent")];
  });
  const chosen = [...turns.map((turn) => [turn]), ...ready].slice(0, free).flat();
  if (chosen.length === 0 || !isOverBudget(situation)) return [...landings, ...chosen];
  const text = `The budget of $${settings.budget ?? 0} is spent, so no agent gets another turn. Give a higher --budget to go on.`;
  return [{ events: [{ kind: "halted", text }] }];
}

function trialOf(situation: Situation, { holder, runner }: Mandate, own: readonly TaskEntry[]): Decision[] {
  const { queue, settings } = situation.journal;
  // A seal takes a moment and a check takes minutes, so work that is being sealed is worth the wait.
  if (queue.trial || own.some(({ phase }) => phase.kind === "sealing")) return [];
  const stack = nextStack(situation);
  if (stack) {
    const keys = stack.entries.map(({ key }) => key);
    const began = { kind: "trialBegan", purpose: stack.purpose, keys, holder } as const;
    const isOwn = isSameHolder(stack.entries[0].phase.holder, holder);
    return isOwn ? [{ events: [began], effect: { kind: "checkStack", keys } }] : [];
  }
  if (!runner || queue.base.kind !== "due" || (own.length === 0 && !queue.base.followsUncheckedWork)) return [];
  // Checkouts share the disk, so those that agents wait for go first, unless a set-up makes the queue's the slower one.
  if (!settings.setup && own.length > 0 && own.every(({ phase }) => phase.kind === "preparing")) return [];
  return [{ events: [{ kind: "trialBegan", purpose: "base", keys: [], holder }], effect: { kind: "checkBase" } }];
}

/** It waits until the agents are at work, whose own worktrees go first. */
function aheadOf({ journal, states }: Situation, { holder, runner }: Mandate): Decision[] {
  const phases = [...journal.tasks.values()].map(({ phase }) => phase.kind);
  if (!runner || journal.halt !== undefined || phases.includes("preparing") || !phases.includes("working")) return [];
  const ahead = phases.filter((kind) => kind === "preparingAhead" || kind === "preparedAhead").length;
  const room = Math.min(runner.jobs, MOST_AHEAD) - ahead;
  if (room <= 0 || !phases.includes("idle")) return [];
  return comingNext(states)
    .map((task) => entryOfTask(states, task))
    .filter(({ phase }) => phase.kind === "idle")
    .slice(0, room)
    .map(({ key }) => ({ events: [{ kind: "aheadBegan", key, holder }], effect: { kind: "prepare", key } }));
}

/**
 * The entries whose worktrees have served. One that is to stay is tidied only by the call, begun at `since`, that landed
 * it. At its end, a runner also gives up those that were made ahead.
 */
export const worktreesToTidy = ({ tasks }: Situation["journal"], since: string, isEnding: boolean): TaskEntry[] =>
  [...tasks.values()].filter((entry) => {
    const { work, phase, endedAt = "" } = entry;
    if (!work || holderOf(entry)) return false;
    if (phase.kind !== "done") return isEnding && isUnbegun(phase);
    if (phase.reason === "marked") return isEnding && isUnbegun(phase.before ?? phase);
    return phase.keepsWorktree || work.isClaimed ? phase.sealed !== undefined && endedAt >= since : true;
  });

/** For a call that has nothing in flight and nothing to decide. */
export function isOver(situation: Situation, mandate: Mandate): boolean {
  const { journal, states } = situation;
  if (waitsForOthers(situation, mandate)) return false;
  if (!mandate.runner || journal.halt !== undefined) return true;
  const isAnswerable =
    mandate.runner.staysForAnswers && [...states.entries.values()].some(({ phase }) => waitsForPerson(phase));
  return !isAnswerable && nextWakeOf(situation) === undefined;
}

/** Whether another call, or an agent that has outlived one, is at something for which this call should wait. */
function waitsForOthers({ journal }: Situation, { holder, runner }: Mandate): boolean {
  const holders = [...journal.tasks.values()].flatMap((entry) => holderOf(entry) ?? []);
  const { trial } = journal.queue;
  const hasOthers = [...holders, ...(trial ? [trial.holder] : [])].some((each) => !isSameHolder(each, holder));
  return hasOthers && (runner !== undefined || holders.some((each) => isSameHolder(each, holder)));
}

/** Gives up all that a call holds. */
export function release({ journal }: Pick<Situation, "journal">, holder: Holder): RunEvent[] {
  const held = [...journal.tasks.values()].filter((entry) => isSameHolder(holderOf(entry), holder));
  return [
    ...(isSameHolder(journal.queue.trial?.holder, holder) ? [{ kind: "trialEnded" } as const] : []),
    ...held.map(({ key }) => ({ kind: "interrupted", key }) as const),
  ];
}
