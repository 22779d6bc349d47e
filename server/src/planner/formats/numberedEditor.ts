import { groupBy } from "../../base/collections";
import { type Edit, insert, remove, replace } from "../../base/text/edit";
import type { Span, Token } from "../../base/text/span";
import type { ListEditor, SourceTask } from "./model";
import type { ReferenceRun } from "./numbering";

/** Where a task states what it waits for: a `Depends on:` line, or "(depends on 1.2)". */
export interface DependencyClause {
  readonly runs: readonly ReferenceRun[];
  /** The edit that leaves the clause with no dependency. */
  readonly emptied: Edit;
}

const LEAD = /\s?\(?\b(?:depends on|blocked by):?\s+$/i;

/** The clause around `run`, if the words before it in `text` make it a dependency. */
export function clauseAround(run: ReferenceRun, text: Token): DependencyClause | undefined {
  const [from, to] = [run.start - text.start, run.end - text.start];
  const lead = LEAD.exec(text.value.slice(Math.max(from - 20, 0), from))?.[0];
  if (lead === undefined) return undefined;
  const isEnclosed = lead.includes("(") && text.value[to] === ")";
  const start = run.start - (isEnclosed ? lead : lead.replace(/^\s?\(/, "")).length;
  return { runs: [run], emptied: remove({ start, end: run.end + Number(isEnclosed) }) };
}

/** How a format writes dependencies. */
export interface DependencyStyle {
  readonly clausesOf: (task: SourceTask) => readonly DependencyClause[];
  readonly spell: (id: string) => string;
  /** Gives a task that names no other yet its first reference. */
  readonly firstDependency: (task: SourceTask, reference: string) => Edit;
}

/** Edits the ids and dependencies of a plan with numbered tasks. */
export class NumberedEditor implements ListEditor {
  private freshIds: Map<SourceTask, string> | undefined;

  constructor(
    private readonly text: string,
    private readonly tasks: readonly SourceTask[],
    private readonly style: DependencyStyle,
  ) {}

  rewriteId(task: SourceTask, token: Token, id: string): Edit[] {
    const run = this.runsOf(task).find(({ tokens }) => tokens.includes(token));
    const isOneOfSeveral = run?.tokens.some((other) => other !== token && other.start === token.start);
    if (!run || !isOneOfSeveral) return [replace(token, this.spelt(id))];
    const ids = run.tokens.map((each) => (each === token ? id : each.value));
    return [this.respell(run, ids)];
  }

  addDependency(task: SourceTask, id: string): Edit[] {
    return this.addDependencies(task, [id]);
  }

  addDependencies(task: SourceTask, ids: readonly string[]): Edit[] {
    // A reference after words such as "all the above" would be passed over, or would take their place.
    const isInNumbers = ({ start, end }: Span): boolean => /\d\w?$/.test(this.text.slice(start, end));
    const last = this.runsOf(task).findLast((run) => run.start >= task.span.start && isInNumbers(run));
    const references = this.spellAll(ids);
    return [last ? insert(last.end, `, ${references}`) : this.style.firstDependency(task, references)];
  }

  removeDependencies(task: SourceTask, references: readonly Token[]): Edit[] {
    const removed = new Set(references);
    const keptOf = ({ tokens }: ReferenceRun): string[] =>
      tokens.filter((token) => !removed.has(token)).map(({ value }) => value);
    return this.style.clausesOf(task).flatMap(({ runs, emptied }) => {
      const changed = runs.filter((run) => keptOf(run).length < run.tokens.length);
      if (changed.length > 0 && runs.every((run) => keptOf(run).length === 0)) return emptied;
      return changed.map((run) => this.respell(run, keptOf(run)));
    });
  }

  /** The later holders of 3 become 3b, 3c and so on, which keeps the numbers in order. */
  freshId(task: SourceTask): string {
    return (this.freshIds ??= freshIdsOf(this.tasks)).get(task) ?? "";
  }

  private runsOf(task: SourceTask): ReferenceRun[] {
    return this.style.clausesOf(task).flatMap(({ runs }) => runs);
  }

  private respell(span: Span, ids: readonly string[]): Edit {
    return replace(span, this.spellAll(ids));
  }

  private spellAll(ids: readonly string[]): string {
    return ids.map((id) => this.style.spell(this.spelt(id))).join(", ");
  }

  /** Ids are compared in lower case, but "C1" is written as its task writes it. */
  private spelt(id: string): string {
    const held = this.tasks.find((task) => task.id?.value === id)?.id;
    const written = held && this.text.slice(held.start, held.end);
    return written?.toLowerCase() === id ? written : id.replace(/^[a-z]{1,2}(?=[.-]?\d)/, (lead) => lead.toUpperCase());
  }
}

function freshIdsOf(tasks: readonly SourceTask[]): Map<SourceTask, string> {
  const taken = new Set(tasks.flatMap(({ id, dependsOn }) => [id?.value, ...dependsOn.map(({ value }) => value)]));
  const fresh = new Map<SourceTask, string>();
  for (const [id, holders] of groupBy(tasks, (task) => task.id?.value)) {
    const stem = id?.replace(/[a-z]$/, "");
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
