// Plans whose tasks are numbered, as in "Task 2B" or "1.3", and whose text refers to them by those numbers.
import { appendTo, groupBy, nth } from "../../base/collections";
import type { Span, Token } from "../../base/text/span";
import { enforce } from "../limits";

/** `2`, `C1`, `10a` or `1.2.3`, as the source of a regular expression. */
export const NUMBER = String.raw`(?:[A-Z]{1,2}[.-]?)?\d{1,6}(?:\.\d{1,6}){0,5}[A-Za-z]?(?![A-Za-z\d]|\.\d)`;
export const TASK_WORD = String.raw`(?:[Tt]asks?|TASKS?|任务|任務|タスク|작업|태스크|[Tt]areas?|[Tt]arefas?|[Tt]âches?|Aufgaben?|[Зз]адач[аи])`;

const BETWEEN = String.raw`(?: ?\([^()]{0,200}\))?[*\x60]{0,2} ?(?:[,+&/、，] ?(?:and )?|and )[*\x60]{0,2}`;
const STARTS_WITH_TASK_WORD = new RegExp(`^${TASK_WORD}`);

/** How a format writes its ids, where that is not as "Task 2" or "1.3". */
export interface IdSpelling {
  /** What the plan calls its tasks, such as "Phase". */
  readonly word?: string;
  /** For ids with a prefix, such as `T004`: the source of a regular expression, in which case does not count. */
  readonly id?: string;
  /** The ids that a range stands for, where that is not all from its first task to its last. */
  readonly range?: (first: string, last: string) => string[];
}

export const RANGE_MARK = String.raw`\s?(?:[-–—~〜]|\.{2,3}|…|to|through)\s?`;

/** A piece is one number or a range. */
function piecePatterns({ word = "Task", id }: IdSpelling): { first: RegExp; next: RegExp; startsWithWord: RegExp } {
  const words = `(?:${TASK_WORD}|(?:${word}|${word.toLowerCase()})s?)`;
  const lead = `(?:${words}[ -]?)?#?`;
  const last = id ? String.raw`${id}|(?<=[-–~])\d{2,6}\b` : NUMBER;
  const piece = `${lead}(${id ?? NUMBER})(?:${RANGE_MARK}${lead}(${last}))?`;
  return {
    first: new RegExp(String.raw`(?<![A-Za-z\d./_#-])${piece}`, id ? "dgi" : "dg"),
    next: new RegExp(BETWEEN + piece, id ? "dyi" : "dy"),
    startsWithWord: new RegExp(`^${words}`),
  };
}

export interface Numbered {
  readonly id?: Token;
  /** The ids of the groups that hold it. A reference to a group means all of its tasks. */
  readonly groupIds: readonly string[];
  /** What stands for the heading above it, under which numbers may start again. */
  readonly section: unknown;
}

/** References that stand together, such as "Tasks 2, 4 and 6-8". */
export interface ReferenceRun extends Span {
  /** A range or a group gives one token for each of its tasks, all with the same span. */
  readonly tokens: readonly Token[];
  /** It starts with a word such as "Task", so its numbers are no versions or amounts. */
  readonly isNamed: boolean;
}

export class Numbering<Item extends Numbered> {
  private readonly ids = new Map<Item, Token>();
  private readonly places = new Map<Item, number>();
  private readonly positions = new Map<string, number[]>();
  private readonly sectionNumbers = new Map<unknown, number>();
  private readonly patterns: ReturnType<typeof piecePatterns>;
  private references = 0;

  constructor(
    private readonly items: readonly Item[],
    private readonly spelling: IdSpelling = {},
  ) {
    this.patterns = piecePatterns(spelling);
    const sections = groupBy(
      items.filter(({ id }) => id),
      ({ section }) => section,
    );
    // Where each section counts from 1 again, an id takes its section's number: the second "1" is "2.1".
    const restarts = sections.size > 1 && [...sections.values()].every(([first]) => first?.id?.value === "1");
    if (restarts) for (const section of sections.keys()) this.sectionNumbers.set(section, this.sectionNumbers.size + 1);
    items.forEach((item, position) => {
      const id = item.id && { ...item.id, value: this.qualified(item.id.value.toLowerCase(), item) };
      this.places.set(item, position);
      if (id) this.ids.set(item, id);
      for (const name of [...item.groupIds, ...(id ? [id.value] : [])])
        appendTo(this.positions, name.toLowerCase(), position);
    });
  }

  idOf(item: Item): Token | undefined {
    return this.ids.get(item);
  }

  placeOf(item: Item): number {
    return this.places.get(item) ?? 0;
  }

  /** The place in the file's order of the first task with this id. */
  positionOf(id: string): number | undefined {
    return this.positions.get(id)?.[0];
  }

  /** The numbers in `text` that could refer to tasks. Whether they do is for the caller to judge. */
  runsIn(text: Token, from: Item): ReferenceRun[] {
    const runs: ReferenceRun[] = [];
    const { first: firstPiece, next: nextPiece, startsWithWord } = this.patterns;
    firstPiece.lastIndex = 0;
    for (let first = firstPiece.exec(text.value); first; first = firstPiece.exec(text.value)) {
      const tokens: Token[] = [];
      for (let piece: RegExpExecArray | null = first; piece; piece = nextPiece.exec(text.value)) {
        for (const token of this.tokensOf(piece, text.start, from)) tokens.push(token);
        firstPiece.lastIndex = nextPiece.lastIndex = piece.index + piece[0].length;
      }
      const span = { start: text.start + first.index, end: text.start + firstPiece.lastIndex };
      const isNamed = startsWithWord.test(first[0]);
      // Phases and steps are often counted across documents, so an unknown one need be no mistake.
      const mayLieElsewhere = isNamed && !STARTS_WITH_TASK_WORD.test(first[0]);
      const meant = mayLieElsewhere ? tokens.filter(({ value }) => this.positions.has(value)) : tokens;
      if (meant.length > 0) runs.push({ ...span, tokens: meant, isNamed });
    }
    return runs;
  }

  /** A reference at `span` to each task from position `first` up to `end`. */
  between(first: number, end: number, { start, end: spanEnd }: Span): Token[] {
    enforce("dependencies", (this.references += end - first), { start, end: spanEnd });
    const ids = this.items.slice(first, end).flatMap((item) => this.idOf(item) ?? []);
    return ids.map(({ value }) => ({ value, start, end: spanEnd }));
  }

  private tokensOf(piece: RegExpExecArray, offset: number, from: Item): Token[] {
    const ends = [1, 2].flatMap((group) => {
      const [start, end] = piece.indices?.[group] ?? [];
      if (start === undefined || end === undefined) return [];
      return { value: this.meant(nth(piece, group).toLowerCase(), from), start: offset + start, end: offset + end };
    });
    const [low, high] = [nth(ends, 0), nth(ends, ends.length - 1)];
    const hyphenated = { value: `${low.value}-${high.value}`, start: low.start, end: high.end };
    if (high.start === low.end + 1 && this.positions.has(hyphenated.value)) return [hyphenated];
    const span = { start: low.start, end: high.end };
    const ranged = low === high ? undefined : this.spelling.range?.(low.value, high.value);
    if (ranged) {
      enforce("dependencies", (this.references += ranged.length), span);
      // A range may well hold the task that names it.
      return ranged.flatMap((value) => (value === this.idOf(from)?.value ? [] : { ...span, value }));
    }
    const [first, last] = [this.positionOf(low.value), this.positions.get(high.value)?.at(-1)];
    if (first === undefined || last === undefined || last < first) return ends;
    const isOneTask = ends.length === 1 && this.idOf(nth(this.items, first))?.value === low.value;
    return isOneTask ? ends : this.between(first, last + 1, span);
  }

  /** "T3" and "03" may be short for task 3. */
  private meant(written: string, from: Item): string {
    const spellings = [this.qualified(written, from), written, written.replace(/^t?0*(?=\d)/, "")];
    return spellings.find((id) => this.positions.has(id)) ?? written;
  }

  private qualified(id: string, { section }: Item): string {
    const number = this.sectionNumbers.get(section);
    return number === undefined ? id : `${number}.${id}`;
  }
}
