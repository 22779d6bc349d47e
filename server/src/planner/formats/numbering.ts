// Plans whose tasks are numbered, as in "Task 2B" or "1.3", and whose text refers to them by those numbers.
import { appendTo, groupBy, nth } from "../../base/collections";
import type { Span, Token } from "../../base/text/span";
import { enforce } from "../limits";

/** `2`, `C1`, `10a` or `1.2.3`, as the source of a regular expression. */
export const NUMBER = String.raw`(?:[A-Z]{1,2}[.-]?)?\d{1,6}(?:\.\d{1,6}){0,5}[A-Za-z]?(?![A-Za-z\d]|\.\d)`;
export const TASK_WORD = String.raw`(?:[Tt]asks?|TASKS?|任务|任務|タスク|작업|태스크|[Tt]areas?|[Tt]arefas?|[Tt]âches?|Aufgaben?|[Зз]адач[аи])`;

const BETWEEN = String.raw`(?: ?\([^()]{0,200}\))?[*\x60]{0,2} ?(?:[,+&/、，] ?(?:and )?|and )[*\x60]{0,2}`;
const STARTS_WITH_TASK_WORD = new RegExp(`^${TASK_WORD}`);

/** A piece is one number or a range. `word` is what the plan calls its tasks, such as "Phase". */
function piecePatterns(word: string): { first: RegExp; next: RegExp; startsWithWord: RegExp } {
  const words = `(?:${TASK_WORD}|(?:${word}|${word.toLowerCase()})s?)`;
  const named = `(?:${words}[ -]?)?#?(${NUMBER})`;
  const piece = String.raw`${named}(?: ?(?:[-–—~]|\.\.\.?|to|through) ?${named})?`;
  return {
    first: new RegExp(String.raw`(?<![A-Za-z\d./_#-])${piece}`, "dg"),
    next: new RegExp(BETWEEN + piece, "dy"),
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
  private readonly positions = new Map<string, number[]>();
  private readonly sectionNumbers = new Map<unknown, number>();
  private readonly patterns: ReturnType<typeof piecePatterns>;
  private references = 0;

  constructor(
    private readonly items: readonly Item[],
    word = "Task",
  ) {
    this.patterns = piecePatterns(word);
    const sections = groupBy(
      items.filter(({ id }) => id),
      ({ section }) => section,
    );
    // Where each section counts from 1 again, an id takes its section's number: the second "1" is "2.1".
    const restarts = sections.size > 1 && [...sections.values()].every(([first]) => first?.id?.value === "1");
    if (restarts) for (const section of sections.keys()) this.sectionNumbers.set(section, this.sectionNumbers.size + 1);
    items.forEach((item, position) => {
      const id = item.id && { ...item.id, value: this.qualified(item.id.value.toLowerCase(), item) };
      if (id) this.ids.set(item, id);
      for (const name of [...item.groupIds, ...(id ? [id.value] : [])])
        appendTo(this.positions, name.toLowerCase(), position);
    });
  }

  idOf(item: Item): Token | undefined {
    return this.ids.get(item);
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
    const [first, last] = [this.positionOf(low.value), this.positions.get(high.value)?.at(-1)];
    if (first === undefined || last === undefined || last < first) return ends;
    const isOneTask = ends.length === 1 && this.idOf(nth(this.items, first))?.value === low.value;
    return isOneTask ? ends : this.between(first, last + 1, { start: low.start, end: high.end });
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
