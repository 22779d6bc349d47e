import { flatMap, flatten, NONE, nth, unique } from "../../base/collections";
import { EVERYTHING } from "./paths";
import type { ScopeEntry, Task } from "./task";

export interface Lock {
  readonly prefix: string;
  /** Absent if the holder has no scope. */
  readonly entry: ScopeEntry | undefined;
  /** The task that has the entry. An orchestrator also holds the locks of its subtasks. */
  readonly holder: Task;
}

/** What a task locks, sorted by prefix, without those locks that lie inside another of them. */
export function locksOf(task: Task, assumeDisjoint: boolean): Lock[] {
  const locks = allLocks(task, assumeDisjoint);
  if (locks.length === 1) return locks;
  const outermost: Lock[] = [];
  for (const lock of locks.sort(byPrefix)) {
    const last = outermost.at(-1);
    if (!last || !lock.prefix.startsWith(last.prefix)) outermost.push(lock);
  }
  return outermost;
}

function allLocks(task: Task, assumeDisjoint: boolean): Lock[] {
  const { subtasks, scope } = task;
  const inner =
    subtasks.length > 0 ? flatMap(subtasks, (each) => (each.done ? [] : allLocks(each, assumeDisjoint))) : [];
  // The subtasks' own locks stand in for a scope inherited from them: they know where they were written.
  const entries = inner.length > 0 ? scope.entries.filter(({ inherited }) => !inherited) : scope.entries;
  const own = flatMap(entries, (entry) => entry.prefixes.map((prefix): Lock => ({ prefix, entry, holder: task })));
  if (inner.length > 0) return own.concat(inner);
  if (own.length > 0) return own;
  // A name that no path can have keeps a trusted task apart from broad scopes and from nothing else.
  const prefix = assumeDisjoint || task.source.parallel ? `\0${task.index}/` : EVERYTHING;
  return [{ prefix, entry: undefined, holder: task }];
}

export const prefixOf = ({ prefix }: Lock): string => prefix;

export const byPrefix = (a: Lock, b: Lock): number => (a.prefix < b.prefix ? -1 : a.prefix > b.prefix ? 1 : 0);

export const locksEverything = (locks: readonly Lock[]): boolean => locks[0]?.prefix === EVERYTHING;

/** An unclear entry locks everything too, but is probably meant to be narrow, so its task keeps its rank. */
export const isBroad = (locks: readonly Lock[]): boolean => locksEverything(locks) && !locks[0]?.entry?.unclear;

/** A conflicting pair from two results of `locksOf`. */
export function findConflict(ours: readonly Lock[], theirs: readonly Lock[]): [Lock, Lock] | undefined {
  for (let i = 0, j = 0; i < ours.length && j < theirs.length;) {
    const [a, b] = [nth(ours, i), nth(theirs, j)];
    if (a.prefix.startsWith(b.prefix) || b.prefix.startsWith(a.prefix)) return [a, b];
    if (a.prefix < b.prefix) i++;
    else j++;
  }
  return undefined;
}

/** A task's locks as numbers: the prefixes that it holds, and the shorter ones that it lies under. */
export interface Claims {
  readonly holds: readonly number[];
  readonly under: readonly number[];
}

export interface NumberedLocks {
  readonly claims: readonly Claims[];
  /** For each lock, the locks that it lies under, outermost first. */
  readonly enclosing: readonly (readonly number[])[];
}

export const numberLocks = (locks: readonly (readonly Lock[])[]): NumberedLocks =>
  numberPrefixes(locks.map((own) => own.map(prefixOf)));

/** Numbers the prefixes of a group of tasks, so that the scheduler compares no text. */
export function numberPrefixes(groups: readonly (readonly string[])[]): NumberedLocks {
  const prefixes = unique(flatten(groups)).sort();
  const numbers = new Map<string, number>();
  const chain: number[] = [];
  const enclosing = prefixes.map((prefix, number) => {
    numbers.set(prefix, number);
    while (chain.length > 0 && !prefix.startsWith(nth(prefixes, nth(chain, chain.length - 1)))) chain.pop();
    const outer = chain.length > 0 ? chain.slice() : NONE;
    chain.push(number);
    return outer;
  });
  const numberOf = (prefix: string): number => numbers.get(prefix) ?? 0;
  const enclosingOf = (number: number): readonly number[] => nth(enclosing, number);
  const claims = groups.map((own) => {
    const holds = own.map(numberOf);
    return { holds, under: unique(flatMap(holds, enclosingOf)) };
  });
  return { claims, enclosing };
}
