import type { Token } from "../../../base/text/span";
import type { SourceTask } from "../model";
import { fieldOf, idOf, itemsOf, tokenOf, type Value } from "../tree";

/** A record of an issue tracker. beads and SLICES.md share this model. */
export interface Issue {
  /** The task that it is if it is work, without its references. */
  readonly task: SourceTask;
  /** Set if it is never work itself: "epic", or the like. */
  readonly containerKind: string | undefined;
  /** It is put off, with all that it holds. */
  readonly isDeferred?: boolean;
  readonly parent: Token | undefined;
  readonly blockers: readonly Token[];
  readonly awaitsChildrenOf: readonly Token[];
  readonly related: readonly Token[];
}

export interface IssueDependency {
  readonly entry: Value;
  readonly type: string | undefined;
  readonly target: Token | undefined;
}

/** A word such as a status, in one spelling: "In progress" and "in-progress" are `in_progress`. */
export const wordOf = (record: Value, key: string): string | undefined =>
  tokenOf(fieldOf(record, key))
    ?.value.toLowerCase()
    .replace(/[\s-]+/g, "_");

export const dependenciesOf = (record: Value): IssueDependency[] =>
  itemsOf(fieldOf(record, "dependencies")).map((entry) => ({
    entry,
    type: wordOf(entry, "type"),
    target: idOf(fieldOf(entry, "depends_on_id") ?? entry),
  }));

/** No task has the id that stands in for a missing one, so a blocker without a target keeps its issue out of the plan. */
export const targetOf = ({ entry: { start, end }, target }: IssueDependency): Token =>
  target ?? { start, end, value: "(no depends_on_id)" };

/** `1` or `P1`. A record without one goes last. */
export function priorityOf(record: Value): number {
  const digits = /^p?(\d{1,9})$/.exec(wordOf(record, "priority") ?? "")?.[1];
  return digits === undefined ? Number.MAX_SAFE_INTEGER : Number(digits);
}
