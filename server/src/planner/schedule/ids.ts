import { groupBy, nth } from "../../base/collections";
import type { SourceTask } from "../formats/model";
import type { Token } from "../../base/text/span";
import type { Reference, Task } from "./task";

export const defaultId = (parentId: string | undefined, position: number): string =>
  parentId === undefined ? `t-${position}` : `${parentId}.${position}`;

/** The number that an id ends in, without leading zeros. */
export const trailingNumber = (id: string): string | undefined => /(?<!\d)\d+$/.exec(id)?.[0].replace(/^0+(?=\d)/, "");

/** Hands out ids that nothing else holds or claims. */
export class IdPool {
  private readonly taken: Set<string>;
  private readonly nextSuffix = new Map<string, number>();

  constructor(taken: Iterable<string>) {
    this.taken = new Set(taken);
  }

  take(wanted: string): string {
    let id = wanted;
    let suffix = this.nextSuffix.get(wanted) ?? 2;
    while (this.taken.has(id)) id = `${wanted}-${suffix++}`;
    this.nextSuffix.set(wanted, suffix);
    this.taken.add(id);
    return id;
  }
}

export function claimedIds(tasks: readonly SourceTask[], parentId?: string, into: string[] = []): string[] {
  tasks.forEach((task, index) => {
    const id = task.id?.value ?? defaultId(parentId, index + 1);
    into.push(id);
    claimedIds(task.subtasks, id, into);
  });
  return into;
}

/** Finds the tasks that a reference means. */
export class IdIndex {
  private readonly byId: Map<string, Task[]>;
  private byNumber: Map<string | undefined, string[]> | undefined;

  /** With `exact`, a number is an id like any other and never an alias. */
  constructor(
    tasks: readonly Task[],
    private readonly exact = false,
  ) {
    this.byId = groupBy(tasks, (task) => task.claimedId);
  }

  get ids(): Iterable<string> {
    return this.byId.keys();
  }

  holdersOf(id: string): readonly Task[] {
    return this.byId.get(id) ?? [];
  }

  /** The ids that end in `reference`, if that is a number. */
  endingIn(reference: string): readonly string[] {
    if (this.exact || !/^\d+$/.test(reference)) return [];
    return (this.byNumber ??= groupBy(this.ids, trailingNumber)).get(trailingNumber(reference)) ?? [];
  }

  resolve(token: Token, from: Task): Reference {
    const aliased = this.byId.has(token.value) ? [] : this.endingIn(token.value);
    const isAlias = aliased.length === 1;
    const holders = this.holdersOf(isAlias ? nth(aliased, 0) : token.value);
    // A holder of a duplicate id that names the id means the others.
    const namesOwnId = holders.length > 1 && holders[0]?.claimedId === from.claimedId;
    return { token, targets: namesOwnId ? holders.filter((task) => task !== from) : holders, isAlias };
  }
}
