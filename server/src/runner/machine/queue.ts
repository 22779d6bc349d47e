// The queue's choices: which work is checked next, and with which other work.
import { quote, series } from "../../base/text/words";
import { type Task, withAncestors } from "../../planner/schedule/task";
import { holdersOf } from "../scopes";
import { isActive, isUnbegun } from "./entries";
import type { Situation } from "./situation";
import type { Phase, TaskEntry, Trial } from "./state";

export type QueuedEntry = TaskEntry & { readonly phase: Extract<Phase, { place: number }> };

export const isInQueue = (entry: TaskEntry): entry is QueuedEntry => "place" in entry.phase;

/** A dependency can be written down after both tasks have begun. It still decides which lands first. */
export function unlandedDependenciesText(task: Task): string | undefined {
  const dependencies = withAncestors(task).flatMap(({ dependsOn }) => dependsOn.flatMap(({ targets }) => targets));
  const open = dependencies.filter((other) => !other.done && !withAncestors(task).includes(other));
  return open.length > 0 ? `It lands after ${series(open.map(({ id }) => quote(id)))}.` : undefined;
}

/** The running tasks that have in their scope a file which this one claimed. */
function rivalsOf({ states }: Situation, task: Task, { dialogue }: TaskEntry): TaskEntry[] {
  const holders = dialogue.claims.flatMap(({ path }) => holdersOf(states.plan, path));
  return holders
    .flatMap((other) => (other === task ? [] : (states.entries.get(other.id) ?? [])))
    .filter(({ phase }) => phase.kind === "byHand" || (isActive(phase) && !isUnbegun(phase)));
}

/** Why sealed work may not be checked yet. Rivals that are both sealed do not wait for each other. */
export function whyNotCheckedYet(situation: Situation, entry: TaskEntry): string | undefined {
  const task = situation.states.tasks.get(entry.key);
  if (!task) return "The plan no longer has it.";
  if ("offer" in entry.phase && entry.phase.offer.returnsTo) return undefined;
  const atWork = rivalsOf(situation, task, entry).filter((rival) => !isInQueue(rival));
  if (atWork.length === 0) return unlandedDependenciesText(task);
  return `It lands after ${series(atWork.map(({ id }) => quote(id)))}, whose files it claimed.`;
}

export interface Stack {
  readonly purpose: Extract<Trial["purpose"], "landing" | "review">;
  /** The lowest first. All have one holder. */
  readonly entries: readonly [QueuedEntry, ...QueuedEntry[]];
}

/** What is checked next, whoever holds it. */
export function nextStack(situation: Situation): Stack | undefined {
  const { tasks, queue, settings } = situation.journal;
  const line = [...tasks.values()]
    .filter(isInQueue)
    .filter((entry) => whyNotCheckedYet(situation, entry) === undefined)
    .sort((a, b) => a.phase.place - b.phase.place);
  const isClaimant = (entry: QueuedEntry): boolean => {
    const task = situation.states.tasks.get(entry.key);
    return task !== undefined && rivalsOf(situation, task, entry).length > 0;
  };
  const ordered = [...line.filter((entry) => !isClaimant(entry)), ...line.filter(isClaimant)];
  const half = queue.halves.map((keys) => ordered.filter(({ key }) => keys.includes(key))).find(({ length }) => length);
  const [first, ...rest] = half ?? ordered;
  if (!first) return undefined;
  const purposeOf = ({ phase }: QueuedEntry) => (settings.review && !phase.offer.returnsTo ? "review" : "landing");
  const fits = (entry: QueuedEntry): boolean =>
    !entry.phase.offer.returnsTo && !first.phase.offer.returnsTo && purposeOf(entry) === purposeOf(first);
  // On a base that fails, a stack that fails would say nothing about its parts.
  const above = queue.base.kind === "failing" ? [] : rest.filter(fits);
  return { purpose: purposeOf(first), entries: [first, ...above] };
}

export function halvesOf(keys: readonly string[]): string[][] {
  const middle = Math.ceil(keys.length / 2);
  return keys.length > 1 ? [keys.slice(0, middle), keys.slice(middle)] : [];
}
