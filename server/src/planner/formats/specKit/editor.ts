import { nth } from "../../../base/collections";
import { type Edit, insert, remove, replace } from "../../../base/text/edit";
import type { Token } from "../../../base/text/span";
import type { ListEditor, SourceTask } from "../model";
import type { Entry } from "./entries";
import type { Clause, Piece } from "./references";

export interface Written {
  readonly entry: Entry;
  /** Its text, a token for each line outside code blocks. */
  readonly prose: readonly Token[];
  readonly clauses: readonly Clause[];
}

/** Edits in spec-kit's style: `T005b`, and "(depends on T004, T005)". */
export class SpecKitEditor implements ListEditor {
  private spellings: Map<string, string> | undefined;
  private freshIds: Map<SourceTask, string> | undefined;

  constructor(private readonly written: ReadonlyMap<SourceTask, Written>) {}

  rewriteId(task: SourceTask, token: Token, id: string): Edit[] {
    const piece = this.clausesOf(task)
      .flatMap(({ pieces }) => pieces)
      .find(({ tokens }) => tokens.includes(token));
    const ids = piece?.tokens.map((each) => (each === token ? id : each.value)) ?? [id];
    return [replace(piece ?? token, this.spell(ids))];
  }

  addDependency(task: SourceTask, id: string): Edit[] {
    const last = this.clausesOf(task).at(-1)?.pieces.at(-1);
    if (last) return [insert(last.end, `, ${this.spell([id])}`)];
    return [insert(this.written.get(task)?.entry.text.end ?? task.head.end, ` (depends on ${this.spell([id])})`)];
  }

  removeDependencies(task: SourceTask, references: readonly Token[]): Edit[] {
    const keptOf = ({ tokens }: Piece): string[] =>
      tokens.filter((token) => !references.includes(token)).map(({ value }) => value);
    return this.clausesOf(task).flatMap((clause) => {
      const { pieces } = clause;
      const firstKept = pieces.findIndex((piece) => keptOf(piece).length > 0);
      if (firstKept < 0) return remove(clause);
      return pieces.flatMap((piece, index) => {
        const kept = keptOf(piece);
        if (kept.length > 0) return kept.length < piece.tokens.length ? replace(piece, this.spell(kept)) : [];
        if (index < firstKept) return remove({ start: piece.start, end: nth(pieces, index + 1).start });
        return remove({ start: nth(pieces, index - 1).end, end: piece.end });
      });
    });
  }

  /** The later holders of T005 become T005b, T005c and so on, which keeps the numbers in order. */
  freshId(task: SourceTask): string {
    this.freshIds ??= freshIdsOf([...this.written.keys()].filter(({ id }) => id));
    return this.freshIds.get(task) ?? "";
  }

  private clausesOf(task: SourceTask): readonly Clause[] {
    return this.written.get(task)?.clauses ?? [];
  }

  private spell(ids: readonly string[]): string {
    const spellings = (this.spellings ??= new Map(
      [...this.written.values()].flatMap(({ entry: { id } }) =>
        id ? [[id.value.toLowerCase(), id.value] as const] : [],
      ),
    ));
    return ids.map((id) => spellings.get(id) ?? spelt(id)).join(", ");
  }
}

const spelt = (id: string): string => id.replace(/^(task-|t)(?=-?\d)/, (prefix) => prefix.toUpperCase());

function freshIdsOf(tasks: readonly SourceTask[]): Map<SourceTask, string> {
  const taken = new Set(tasks.flatMap(({ id, dependsOn }) => [id?.value, ...dependsOn.map(({ value }) => value)]));
  const seen = new Set<string>();
  const fresh = new Map<SourceTask, string>();
  let highest = tasks.reduce((most, { id }) => Math.max(most, Number(/\d+/.exec(id?.value ?? "")?.[0])), 0);
  for (const task of tasks) {
    const id = task.id?.value ?? "";
    if (seen.has(id)) {
      const stem = /^\D+\d+/.exec(id)?.[0] ?? id;
      const lettered = Array.from("bcdefghijklmnopqrstuvwxyz", (letter) => stem + letter);
      const free = lettered.find((each) => !taken.has(each)) ?? stem.replace(/\d+/, String(++highest).padStart(3, "0"));
      taken.add(free);
      fresh.set(task, spelt(free));
    }
    seen.add(id);
  }
  return fresh;
}
