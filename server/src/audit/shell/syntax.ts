// Reads as much of the POSIX shell as it takes to find the commands in a job. Libraries that are small enough
// to ship give words without their places, and a finding must point at the prompt inside its quotes.
import { LIMITS } from "../limits";
import { type Passage, rewrite, slice } from "../reading/passage";

export type Part =
  | { readonly kind: "text"; readonly written: Passage }
  | { readonly kind: "variable"; readonly written: Passage; readonly name: string; readonly fallback?: Word }
  | { readonly kind: "output"; readonly written: Passage; readonly commands: readonly Command[] }
  | { readonly kind: "opaque"; readonly written: Passage };

export interface Word {
  readonly written: Passage;
  readonly parts: readonly Part[];
}

export interface Command {
  readonly words: Word[];
  /** It reads what the command before it prints. */
  readonly piped: boolean;
  /** The separator after it, such as `&&`. */
  followedBy?: string;
  inputFile?: Word;
  inputText?: Word;
  outputFile?: Word;
}

export interface Script {
  /** In the order written; keywords such as `then` are words like any other. */
  readonly commands: readonly Command[];
  /** A quote or a bracket is never closed. */
  readonly unclosed: boolean;
}

const BLANKS = /(?:[ \t\r]|\\\r?\n)+|#.*/y;
const SEPARATOR = /\|\||&&|\|&?|[;\n()]|&(?!>)/y;
const REDIRECTION = /\d?(?:<<<|<<-?|[<>]&|>>|>\|?|<)|&>>?/y;
const PLAIN = { word: /[^\s;|&()<>'"\\$`]+/y, quoted: /[^"\\$`]+/y, document: /[^\\$`]+/y };

const CONTROL_ESCAPES: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t" };

/** The inside of `$'…'`. */
const withEscapesRead = (quoted: Passage): Passage =>
  rewrite(quoted, /\\(?:([nrt\\'"])|x([\da-fA-F]{2})|u([\da-fA-F]{4}))/g, ([, letter, byte, code = byte]) =>
    letter ? (CONTROL_ESCAPES[letter] ?? letter) : String.fromCharCode(parseInt(code ?? "", 16)),
  );

class Reader {
  unclosed = false;
  private at = 0;
  private readonly documents: { command: Command; delimiter: string }[] = [];

  constructor(
    private readonly passage: Passage,
    private depth: number,
  ) {}

  commands(closer?: string): Command[] {
    const commands: Command[] = [];
    let command: Command = { words: [], piped: false };
    for (let brackets = 0; this.at < this.passage.text.length;) {
      if (this.take(BLANKS)) continue;
      const separator = this.take(SEPARATOR);
      if (separator === undefined) {
        this.wordOf(command);
        continue;
      }
      if (separator === closer && brackets === 0) return [...commands, command];
      if (separator === "\n") this.readDocuments();
      if (separator === "(") brackets++;
      if (separator === ")") brackets = Math.max(0, brackets - 1);
      if (command.words.length === 0 && separator === "\n") continue;
      command.followedBy = separator;
      commands.push(command);
      command = { words: [], piped: separator === "|" || separator === "|&" };
    }
    if (closer) this.unclosed = true;
    return [...commands, command];
  }

  private take(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    const text = pattern.exec(this.passage.text)?.[0];
    this.at += text?.length ?? 0;
    return text;
  }

  private since(start: number, end = this.at): Passage {
    return slice(this.passage, start, end);
  }

  private wordOf(command: Command): void {
    const redirection = this.take(REDIRECTION)?.replace(/^[01]/, "");
    if (redirection) this.take(BLANKS);
    const word = this.word("word");
    if (redirection === undefined && word.written.text === "") this.at++;
    else if (redirection === undefined) command.words.push(word);
    else if (redirection === "<") command.inputFile = word;
    else if (redirection === "<<<") command.inputText = word;
    else if (redirection.startsWith("<<")) this.documents.push({ command, delimiter: word.written.text });
    else if (/^&?>[>|]?$/.test(redirection)) command.outputFile = word;
  }

  /** Here-documents start on the line after their command. */
  private readDocuments(): void {
    for (const { command, delimiter } of this.documents.splice(0)) {
      const name = delimiter.replace(/['"\\]/g, "");
      const start = this.at;
      let end = start;
      while (this.at < this.passage.text.length && this.take(/[^\n]*\n?/y)?.trim() !== name) end = this.at;
      const written = this.since(start, end);
      command.inputText =
        name === delimiter
          ? new Reader(written, this.depth + 1).word("document")
          : { written, parts: [{ kind: "text", written }] };
    }
  }

  private word(mode: keyof typeof PLAIN): Word {
    const begin = this.at;
    const parts: Part[] = [];
    const text = (start: number, end?: number) => parts.push({ kind: "text", written: this.since(start, end) });
    while (this.at < this.passage.text.length) {
      const start = this.at;
      const next = this.passage.text[start];
      if (
        mode === "word" &&
        (start === begin || /[=:]/.test(this.passage.text[start - 1] ?? "")) &&
        this.take(/~(?![\w+-])/y)
      )
        parts.push({ kind: "variable", written: this.since(start), name: "HOME" });
      else if (this.take(mode === "word" ? /[^\s;|&()<>'"\\$`~]*[=:](?=~)/y : PLAIN[mode]) ?? this.take(PLAIN[mode]))
        text(start);
      else if (this.take(/\\\r?\n/y)) continue;
      else if (this.take(mode === "word" ? /\\./sy : /\\[$`"\\]/y)) text(start + 1);
      else if (this.take(/\\/y)) text(start);
      else if (mode === "word" && this.take(/\$'(?:[^'\\]|\\.)*/sy)) {
        parts.push({ kind: "text", written: withEscapesRead(this.since(start + 2)) });
        this.close(/'/y);
      } else if (next === "$" || next === "`") parts.push(this.expansion());
      else if (mode !== "word") break;
      else if (this.take(/'[^']*/y)) {
        text(start + 1);
        this.close(/'/y);
      } else if (this.take(/"/y)) {
        for (const part of this.word("quoted").parts) parts.push(part);
        this.close(/"/y);
      } else break;
    }
    return { written: this.since(begin), parts };
  }

  private close(closer: RegExp): void {
    if (!this.take(closer)) this.unclosed = true;
  }

  private expansion(): Part {
    const start = this.at;
    if (this.depth < LIMITS.shellDepth && this.take(/\$\((?!\()/y)) {
      this.depth++;
      const commands = this.commands(")");
      this.depth--;
      return { kind: "output", written: this.since(start), commands };
    }
    if (this.take(/`[^`]*/y)) {
      const { commands } = parseShell(this.since(start + 1), this.depth + 1);
      this.close(/`/y);
      return { kind: "output", written: this.since(start), commands };
    }
    const simple = this.take(/\$(?:[a-z_]\w*|\d|\{\w+(?:\[0\])?\})/iy);
    if (simple) return { kind: "variable", written: this.since(start), name: simple.replace(/\[0\]|\W/g, "") };
    const opening = this.take(/\$\{\w+:?[-=](?=[^{}]*\})/y);
    if (opening) {
      const fallback = new Reader(this.since(this.at, this.at + (this.take(/[^}]*/y)?.length ?? 0)), this.depth + 1);
      this.close(/\}/y);
      const name = opening.replace(/\W/g, "");
      return { kind: "variable", written: this.since(start), name, fallback: fallback.word("quoted") };
    }
    const opaque = this.take(/\$(?:\{[^}\n]{0,200}\}+|\(\([^\n]{0,200}?\)\)|[@*#?$!-])/y);
    if (!opaque) this.at++;
    return { kind: opaque ? "opaque" : "text", written: this.since(start) };
  }
}

export function parseShell(passage: Passage, depth = 0): Script {
  const reader = new Reader(passage, depth);
  return { commands: reader.commands(), unclosed: reader.unclosed };
}
