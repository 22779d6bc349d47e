import { type Edit, insert, remove } from "../../../base/text/edit";
import type { Span, Token } from "../../../base/text/span";
import type { ListKind } from "./keys";
import { closerOf, isQuote, quoteAt, quoteEnd, removeEscapes, unquoted } from "./quoting";

/** One element of a list value. Its span lies inside the quotes. */
export interface Entry extends Token {
  readonly quote: string;
  /** The entry with its quotes. */
  readonly written: Span;
  /** For a path: all that was written for it, where that is more than the value. A remark may name another path. */
  readonly whole?: string;
}

export interface ValueFault {
  readonly kind: "bracket" | "brace" | "quote" | "trailing" | "extra bracket";
  readonly span: Span;
  readonly repair?: Edit;
}

export interface ListValue {
  readonly source: Token;
  readonly entries: readonly Entry[];
  /** What lies between the brackets, if there are any. */
  readonly inBrackets?: Span;
  readonly faults: readonly ValueFault[];
}

const OPENERS = "[{(";
const CLOSERS = "]})";
const PAIRED = /[[\]{}()"“”„'‘’`]/g;
const EMPTY = /^(none|n\/a|[-–—])\.?$/i;
const REMARK = /^[\s.,;`]*($|#\s|\(|[-–—]\s|\/\/)/;

/** Reads `["a", b]`, `a, b` and their relatives. Not YAML, which `*.ts`, `#3` and `{a,b}` would break. */
export function readListValue(source: Token, kind: ListKind): ListValue {
  return new ValueReader(source, kind).read();
}

class ValueReader {
  private readonly text: string;
  /** From the index of a quote or bracket to just past its partner. */
  private readonly ends = new Map<number, number>();
  private readonly entries: Entry[] = [];
  private readonly faults: ValueFault[] = [];
  private bracketed = false;

  constructor(
    private readonly source: Token,
    private readonly kind: ListKind,
  ) {
    // Backticks around a whole bracketed list protect it; they do not make it one entry.
    this.text = /^`\[[^`]*\]`$/.test(source.value) ? ` ${source.value.slice(1, -1)}` : source.value;
    this.pairUp();
  }

  read(): ListValue {
    const brackets = this.findBrackets();
    this.bracketed = brackets !== undefined;
    const { start, end } = brackets ?? { start: 0, end: this.text.length };
    for (let index = start; index < end;) {
      const character = this.text.charAt(index);
      if (/[\s,]/.test(character)) index++;
      else if (this.startsComment(index)) index = this.lineEnd(index, end);
      else index = (isQuote(character) ? this.readQuoted(index, end) : undefined) ?? this.readBare(index, end);
    }
    const only = this.entries.length === 1 ? this.entries[0] : undefined;
    const saysNone = only && !only.quote && EMPTY.test(only.value);
    const remark = brackets && this.text.slice(end).replace(/^[\s\\\].,;`]+|(?<!\S)#\s.*/g, "");
    const last = this.entries.at(-1);
    if (remark && last) this.keepWhole(`${last.whole ?? last.value} - ${remark}`);
    return {
      source: this.source,
      entries: saysNone ? [] : this.entries,
      inBrackets: brackets && this.span(start, end),
      faults: this.faults,
    };
  }

  private pairUp(): void {
    const open: number[][] = [[], [], []];
    PAIRED.lastIndex = 0;
    while (PAIRED.test(this.text)) {
      const index = PAIRED.lastIndex - 1;
      const character = this.text.charAt(index);
      if (OPENERS.includes(character)) open[OPENERS.indexOf(character)]?.push(index);
      else if (CLOSERS.includes(character)) {
        const opener = open[CLOSERS.indexOf(character)]?.pop();
        if (opener !== undefined) this.ends.set(opener, index + 1);
      } else if (/^[\s[,=(]?$/.test(this.text.charAt(index - 1))) {
        const end = quoteEnd(this.text, index);
        if (end !== undefined) this.ends.set(index, (PAIRED.lastIndex = end));
      }
    }
  }

  private findBrackets(): Span | undefined {
    if (!/^ ?\\?\[/.test(this.text)) return undefined;
    const start = this.text.indexOf("[") + 1;
    const end = this.ends.get(start - 1);
    if (end === undefined) {
      const repair = insert(this.source.end, "]");
      this.faults.push({ kind: "bracket", span: this.span(start - 1, start), repair });
      return { start, end: this.text.length };
    }
    const rest = this.text.slice(end);
    const extra = this.kind === "commands" ? 0 : (/^(\s*\\?\])+$/.exec(rest)?.[0].length ?? 0);
    if (extra > 0) {
      const span = this.span(end, end + extra);
      this.faults.push({ kind: "extra bracket", span, repair: remove(span) });
    }
    // `[id]/page.tsx` and `[ -f x ] && make` only begin with a bracket.
    else if (/^(\(|[.,;]?[^\s.,;])/.test(rest) || (this.kind === "commands" && !REMARK.test(rest))) return undefined;
    else if (!REMARK.test(rest)) {
      this.faults.push({ kind: "trailing", span: this.span(end + rest.search(/[^\s,]/), this.text.length) });
    }
    return { start, end: end - (this.text[end - 2] === "\\" ? 2 : 1) };
  }

  private readQuoted(start: number, limit: number): number | undefined {
    const quote = quoteAt(this.text, start);
    const end = this.ends.get(start);
    if (end === undefined) {
      const stop = this.entryEnd(start, limit);
      const last = this.trimmedEnd(start, stop);
      const repair = insert(this.source.start + last, closerOf(quote));
      this.faults.push({ kind: "quote", span: this.span(start, last), repair });
      this.add(start, last, quote, 0);
      return stop;
    }
    const next = this.entryEnd(end, limit, true);
    const commandGoesOn = this.kind === "commands" && quote !== "`" && this.text.slice(end, next).trim() !== "";
    if (commandGoesOn) return undefined;
    const added = this.add(start, end, quote, quote.length);
    const rest = this.text.slice(end, next).trimEnd();
    const addsNothing = /^\s*(and|[;&+])?$/.test(rest);
    if (added && !added.value.includes("`") && (!addsNothing || /[\s,]/.test(added.value)))
      this.keepWhole(`\`${added.value}\`${addsNothing ? "" : rest}`);
    return next;
  }

  private readBare(start: number, limit: number): number {
    const stop = Math.max(this.entryEnd(start, limit), start + 1);
    const end = this.beforeExtraBracket(start, this.trimmedEnd(start, stop));
    const written = this.text.slice(start, end);
    const linkLabel = this.kind === "commands" ? undefined : /^\[([^[\]]+)\]\([^()]*\)$/.exec(written)?.[1];
    const remark = this.kind === "commands" ? -1 : written.search(/\s\([^()]*\)$/);
    if (linkLabel) this.add(start + 1, start + 1 + linkLabel.length, /^`.+`$/.test(linkLabel) ? "`" : "");
    else this.add(start, remark > 0 ? this.trimmedEnd(start, start + remark) : end, "");
    if (linkLabel ?? remark > 0) this.keepWhole(pathOf(written, ""));

    const brace = this.kind === "paths" ? written.indexOf("{") : -1;
    if (brace >= 0 && !this.ends.has(start + brace)) this.faults.push({ kind: "brace", span: this.span(start, end) });
    return stop;
  }

  /** The end of a bare entry without a last `]` that nothing opened. */
  private beforeExtraBracket(start: number, end: number): number {
    const isExtra =
      this.kind !== "commands" && this.text[end - 1] === "]" && !this.text.slice(start, end).includes("[");
    if (!isExtra) return end;
    const span = this.span(end - 1, end);
    this.faults.push({ kind: "extra bracket", span, repair: remove(span) });
    return this.trimmedEnd(start, end - 1);
  }

  /** The next separator outside quotes and brackets. After a quoted entry, another quote is one too. */
  private entryEnd(start: number, limit: number, stopAtQuote = false): number {
    let hasFlag = false;
    for (let index = start; index < limit;) {
      const character = this.text.charAt(index);
      if (stopAtQuote && isQuote(character) && this.ends.has(index)) return index;
      if (this.kind !== "commands") {
        if (character === "," || character === "\n" || this.startsComment(index)) return index;
      } else if (character === ",") {
        const inArgument = hasFlag && !/[\s"'`]/.test(this.text.charAt(index + 1));
        if (stopAtQuote || (this.bracketed && !inArgument)) return index;
      } else hasFlag ||= this.text.startsWith(" -", index);
      index = this.ends.get(index) ?? index + 1;
    }
    return limit;
  }

  private add(start: number, end: number, quote: string, closerLength = quote.length): Entry | undefined {
    const padded = this.text.slice(start + quote.length, end - closerLength);
    const doublyQuoted = quote !== "" && /^`[^`]+`$/.test(padded);
    const content = doublyQuoted ? padded.slice(1, -1) : padded.trim();
    const contentStart = start + quote.length + (content ? padded.indexOf(content) : 0);
    const oneLine = content.includes("\n")
      ? content
          .split("\n")
          .map((part) => part.trim())
          .join(" ")
      : content;
    const value = this.kind === "paths" ? pathOf(oneLine, quote) : unquoted(oneLine, quote);
    // An empty string is a scope, the broadest one; anywhere else it says nothing.
    if (!value && (this.kind !== "paths" || closerLength === 0)) return undefined;
    const { start: valueStart, end: valueEnd } = this.span(contentStart, contentStart + content.length);
    this.entries.push({
      start: valueStart,
      end: valueEnd,
      value,
      quote: doublyQuoted ? "`" : quote,
      written: this.span(start, end),
    });
    return this.entries.at(-1);
  }

  private keepWhole(whole: string): void {
    const entry = this.kind === "paths" ? this.entries.pop() : undefined;
    if (entry) this.entries.push({ ...entry, whole });
  }

  private startsComment(index: number): boolean {
    return this.text[index] === "#" && index > 0 && /^\s#\s[^\d]/.test(this.text.slice(index - 1, index + 3));
  }

  private lineEnd(index: number, limit: number): number {
    const end = this.text.indexOf("\n", index);
    return end < 0 ? limit : Math.min(end, limit);
  }

  private trimmedEnd(start: number, end: number): number {
    return start + this.text.slice(start, end).trimEnd().length;
  }

  private span(start: number, end: number): Span {
    return { start: this.source.start + start, end: this.source.start + end };
  }
}

/** In `src\api\*.ts` the backslashes are separators; in `src/\*.ts` the one is an escape. `lib\_a.py` may be either. */
function pathOf(content: string, quote: string): string {
  if (!content.includes("\\")) return content;
  const mayBeFromWindows = !content.includes("/") && /\\([\p{L}\p{N}.]|\*\*|__)|[a-z\d]\\_[a-z]/iu.test(content);
  if (mayBeFromWindows) return content;
  return quote.startsWith("`") ? removeEscapes(content) : unquoted(content, quote);
}
