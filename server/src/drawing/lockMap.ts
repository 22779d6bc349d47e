import { groupBy } from "../base/collections";
import type { TaskView } from "../protocol/preview";

/** `holds`: the task has the row's entry. `inside`: one of its entries lies within the row's. `shares`: it edits a shared file. */
export interface Mark {
  readonly kind: "holds" | "inside" | "shares";
  readonly entry: string;
  readonly collides: boolean;
}

export interface LockRow {
  readonly entry: string;
  readonly marks: ReadonlyMap<string, Mark>;
  readonly collisions: number;
  /** Tasks meet here, whether they collide or share the file. */
  readonly isOverlap: boolean;
}

/** A row for each scope entry, the most contested first. A collision shows once, in the row of the wider entry. */
export function lockMap(tasks: readonly TaskView[]): LockRow[] {
  const parents = new Map(tasks.map(({ id, parent }) => [id, parent]));
  const within = (id: string | undefined, ancestor: string): boolean =>
    id !== undefined && (id === ancestor || within(parents.get(id), ancestor));

  const all = tasks.flatMap(({ id, locks }) =>
    locks.flatMap((lock) => (lock.prefixes.length > 0 ? { id, ...lock } : [])),
  );
  const held = all.filter(({ isShared }) => !isShared);
  const byPrefix = held
    .flatMap(({ id, entry, prefixes }) => prefixes.map((prefix) => ({ id, entry, prefix })))
    .sort((a, b) => Number(a.prefix > b.prefix) - Number(a.prefix < b.prefix));
  const firstAt = new Map(byPrefix.map(({ prefix }, index) => [prefix, index] as const).reverse());
  const entries = new Map(held.map(({ entry, prefixes }) => [entry, { prefixes, holders: new Set<string>() }]));
  for (const { id, entry } of held) entries.get(entry)?.holders.add(id);

  const rows = [...entries].map(([entry, { prefixes, holders }]): LockRow => {
    const met = new Map([...holders].map((id) => [id, entry]));
    // In sorted order, all that starts with a prefix follows it directly.
    for (const prefix of prefixes) {
      for (let at = firstAt.get(prefix) ?? 0, other; (other = byPrefix[at])?.prefix.startsWith(prefix); at++) {
        if (!met.has(other.id)) met.set(other.id, other.entry);
      }
    }
    const [everyone, owners] = [[...met.keys()], [...holders]];
    const marks = new Map<string, Mark>();
    for (const [id, own] of met) {
      // An orchestrator and its own subtasks never compete.
      const collides = (holders.has(id) ? everyone : owners).some((rival) => !within(id, rival) && !within(rival, id));
      if (collides || holders.has(id))
        marks.set(id, { kind: holders.has(id) ? "holds" : "inside", entry: own, collides });
    }
    const collisions = [...marks.values()].filter(({ collides }) => collides).length;
    return { entry, marks, collisions, isOverlap: collisions > 0 };
  });
  const sharers = groupBy(
    all.filter(({ isShared }) => isShared),
    ({ entry }) => entry,
  );
  const shared = [...sharers].map(([entry, locks]): LockRow => {
    const marks = new Map(locks.map(({ id }): [string, Mark] => [id, { kind: "shares", entry, collides: false }]));
    return { entry, marks, collisions: 0, isOverlap: marks.size > 1 };
  });
  return [...shared, ...rows].sort((a, b) => b.collisions - a.collisions);
}
