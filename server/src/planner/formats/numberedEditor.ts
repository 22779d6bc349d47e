import { groupBy, nth } from "../../base/collections";
import { once } from "../../base/memo";
import { type Edit, insert, remove, replace } from "../../base/text/edit";
import type { Span, Token } from "../../base/text/span";
import type { DependencyClause } from "./dependencyWords";
import type { ListEditor, SourceTask } from "./model";
import type { ReferenceRun } from "./numbering";

/** How a format writes dependencies. */
export interface DependencyStyle {
  readonly clausesOf: (task: SourceTask) => readonly DependencyClause[];
  readonly spell: (id: string) => string;
  /** Gives a task that names no other yet its first reference. */
  readonly firstDependency: (task: SourceTask, reference: string) => Edit;
}

const LAST_SEPARATOR = /\s*(?:[,+&/、，]\s*(?:and )?|\band |[\r\n]\s*[-*+] )[^,()\r\n]{0,20}$/;

/** Edits the ids and dependencies of a plan with numbered tasks. */
export class NumberedEditor implements ListEditor {
  private readonly freshIds = once(() => freshIdsOf(this.tasks));
  private readonly holders = once(() => groupBy(this.tasks, ({ id }) => id?.value));

  constructor(
    private readonly text: string,
    private readonly tasks: readonly SourceTask[],
    private readonly style: DependencyStyle,
  ) {}

  rewriteId(task: SourceTask, token: Token, id: string): Edit[] {
    const piece = piecesOf(this.runsOf(task)).find((tokens) => tokens.includes(token)) ?? [token];
    const ids = piece.map((each) => (each === token ? id : each.value));
    return [this.respell(task, piece, ids)];
  }

  addDependency(task: SourceTask, id: string): Edit[] {
    return this.addDependencies(task, [id]);
  }

  addDependencies(task: SourceTask, ids: readonly string[]): Edit[] {
    // A reference after words such as "all the above" would be passed over, or would take their place.
    const last = this.runsOf(task).findLast((run) => run.start >= task.span.start && this.isInNumbers(run));
    const references = this.spellAll(ids);
    return [last ? insert(last.end, `, ${references}`) : this.style.firstDependency(task, references)];
  }

  removeDependencies(task: SourceTask, references: readonly Token[]): Edit[] {
    const removed = new Set(references);
    const keptOf = (tokens: readonly Token[]): string[] =>
      tokens.flatMap((token) => (removed.has(token) ? [] : token.value));
    return this.style.clausesOf(task).flatMap(({ runs, emptied }) => {
      const pieces = piecesOf(runs);
      const firstKept = pieces.findIndex((piece) => keptOf(piece).length > 0);
      if (firstKept < 0) return pieces.length > 0 ? emptied : [];
      const run = nth(runs, 0);
      const leavesOne = runs.length === 1 && run.tokens.length > 1 && keptOf(run.tokens).length === 1;
      // "Tasks 1 and 7" becomes "Task 1".
      if (leavesOne && /^\p{L}+s [^(]*$/u.test(this.text.slice(run.start, run.end)))
        return replace(run, this.spellAll(keptOf(run.tokens)));
      const spanAt = (index: number): Span => nth(nth(pieces, index), 0);
      return pieces.flatMap((piece, index) => {
        const kept = keptOf(piece);
        if (kept.length > 0) return kept.length < piece.length ? this.respell(task, piece, kept) : [];
        if (index < firstKept) return remove({ start: spanAt(index).start, end: spanAt(index + 1).start });
        // A remark on the reference before it stays.
        const from = spanAt(index - 1).end;
        const separator = this.text.slice(from, spanAt(index).start).search(LAST_SEPARATOR);
        return remove({ start: from + Math.max(separator, 0), end: spanAt(index).end });
      });
    });
  }

  /** The later holders of 3 become 3b, 3c and so on, which keeps the numbers in order. */
  freshId(task: SourceTask): string {
    return this.spelt(this.freshIds().get(task) ?? "");
  }

  private runsOf(task: SourceTask): ReferenceRun[] {
    return this.style.clausesOf(task).flatMap(({ runs }) => runs);
  }

  /** A range that stands alone is written anew with its word, so that "Tasks 1-2" can become "Task 1". */
  private respell(task: SourceTask, piece: readonly Token[], ids: readonly string[]): Edit {
    const whole = this.runsOf(task).find(({ tokens }) => tokens[0] === piece[0] && tokens.length === piece.length);
    if (whole && piece.length > 1) return replace(whole, this.spellAll(ids));
    return replace(nth(piece, 0), ids.map((id) => this.spelt(id)).join(", "));
  }

  private isInNumbers({ start, end }: Span): boolean {
    return /\d(\w{0,2}|-[A-Z]+)$/.test(this.text.slice(start, end));
  }

  private spellAll(ids: readonly string[]): string {
    return ids.map((id) => this.style.spell(this.spelt(id))).join(", ");
  }

  /** Ids are compared in lower case, but "C1" is written as its task writes it. */
  private spelt(id: string): string {
    const held = this.holders().get(id)?.[0]?.id;
    const written = held && this.text.slice(held.start, held.end);
    return written?.toLowerCase() === id
      ? written
      : id.replace(/^(task|[a-z]{1,2})(?=[.-]?\d)/, (lead) => lead.toUpperCase());
  }
}

/** One id, or all that a range stands for. */
const piecesOf = (runs: readonly ReferenceRun[]): Token[][] => [
  ...groupBy(
    runs.flatMap(({ tokens }) => tokens),
    ({ start }) => start,
  ).values(),
];

function freshIdsOf(tasks: readonly SourceTask[]): Map<SourceTask, string> {
  const taken = new Set(tasks.flatMap(({ id, dependsOn }) => [id?.value, ...dependsOn.map(({ value }) => value)]));
  const fresh = new Map<SourceTask, string>();
  for (const [id, holders] of groupBy(tasks, (task) => task.id?.value)) {
    const stem = id?.replace(/(?<=\d)[a-z]$/, "");
    let turn = 1;
    for (const holder of stem ? holders.slice(1) : []) {
      const candidate = (): string => (turn < 26 ? `${stem}${(turn + 10).toString(36)}` : `${stem}.${turn}`);
      while (taken.has(candidate())) turn++;
      taken.add(candidate());
      fresh.set(holder, candidate());
    }
  }
  return fresh;
}
