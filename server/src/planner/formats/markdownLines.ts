import { lineEnd } from "../../base/text/lineEnd";
import type { Span } from "../../base/text/span";

export interface Fence {
  readonly mark: string;
  readonly language: string;
  readonly indent: number;
  readonly quoteDepth: number;
  readonly parent: Fence | undefined;
}

/** One line of markdown, without its line ending. */
export interface Line extends Span {
  /** The indentation before each `>` of the line's quote prefix. */
  readonly quotes: readonly number[];
  /** Columns between the quote prefix and the text. */
  readonly indent: number;
  readonly textStart: number;
  /** Trimmed, with HTML comments blanked out so that offsets hold. Empty for front matter. */
  readonly text: string;
  /** The innermost code fence that the line opens, closes or lies in. */
  readonly fence: Fence | undefined;
  readonly fenceEdge: "open" | "close" | undefined;
  /** The content of the comments that open and close on this line. */
  readonly comments: readonly string[];
}

const TAB_WIDTH = 4;
const NONE: readonly never[] = [];
const FRONT_MATTER = /^\uFEFF?---[ \t]*[\r\n]+[\w-]+:[^]*?[\r\n]---[ \t]*(?=[\r\n]|$)/;
const FENCE = /^(`{3,}(?!.*`)|~{3,})\s*(\S*)/;
const CODE_OR_COMMENT = /`[^`]*`|<!--((?:(?!<!--).)*?)-->/g;
/** What a paste from a web page or a terminal brings along, and no editor shows as indentation. */
// eslint-disable-next-line no-control-regex
const UNSEEN = /[\u200B\u200E\u200F\u2060\uFEFF]|\x1B\[[\d;]*m/y;

/** Splits markdown into lines that know their quote prefix, fence and comments: all the block structure that we need. */
export function scanLines(document: string): Line[] {
  const lines: Line[] = [];
  const lastCommentEnd = document.lastIndexOf("-->");
  const mayHaveComment = document.includes("<!--");
  let hiddenUntil = FRONT_MATTER.exec(document)?.[0].length ?? 0;
  let fence: Fence | undefined;

  for (let start = document.startsWith("\uFEFF") ? 1 : 0; start < document.length;) {
    const end = lineEnd(document, start);
    const { quotes, indent, textStart } = readPrefix(document, start, end);
    let text = document.slice(textStart, end);

    const mayBeEdge = (text.startsWith("`") || text.startsWith("~")) && (textStart >= hiddenUntil || fence);
    const edge = mayBeEdge ? FENCE.exec(text) : null;
    const closed = edge && !edge[2] ? closedBy(fence, edge[1] ?? "", indent, quotes.length) : undefined;
    if (!closed && text) while (fence && hasLeft(fence, indent, quotes)) fence = fence.parent;
    const opens = edge && !closed && (!fence || fence.mark !== edge[1] || indent > fence.indent);
    if (opens)
      fence = { mark: edge[1] ?? "", language: edge[2] ?? "", indent, quoteDepth: quotes.length, parent: fence };
    if (closed) hiddenUntil = 0;

    let comments: readonly string[] = NONE;
    if (mayHaveComment && text.startsWith("<!--") && !text.includes("-->") && textStart >= hiddenUntil) {
      // A comment that is never closed is still being typed, and hides only its own line.
      hiddenUntil = textStart < lastCommentEnd ? document.indexOf("-->", textStart) + "-->".length : end;
    }
    if (textStart < hiddenUntil) text = text.slice(hiddenUntil - textStart).padStart(text.length);
    if (mayHaveComment && text.includes("<!--")) ({ text, comments } = blankComments(text));

    const trimmed = text.trim();
    lines.push({
      start,
      end,
      quotes,
      indent,
      textStart: trimmed ? end - text.trimStart().length : textStart,
      text: trimmed,
      fence: closed ?? fence,
      fenceEdge: closed ? "close" : opens ? "open" : undefined,
      comments,
    });
    if (closed) fence = closed.parent;
    start = end + (document.startsWith("\r\n", end) ? 2 : 1);
  }
  return lines;
}

function readPrefix(document: string, start: number, end: number): Pick<Line, "quotes" | "indent" | "textStart"> {
  let quotes: number[] | undefined;
  let indent = 0;
  let offset = start;
  for (; offset < end; offset++) {
    const character = document[offset];
    if (character === " " || character === "\u00A0") indent++;
    else if (character === "\u3000") indent += 2;
    else if (character === "\t") indent += TAB_WIDTH - (indent % TAB_WIDTH);
    else if (character === ">") {
      (quotes ??= []).push(indent);
      indent = 0;
      if (document[offset + 1] === " ") offset++;
    } else {
      UNSEEN.lastIndex = offset;
      if (!UNSEEN.test(document)) break;
      offset = UNSEEN.lastIndex - 1;
    }
  }
  return { quotes: quotes ?? NONE, indent, textStart: offset };
}

/** A mark of the same length closes its own fence; a longer one also closes those left open inside it. */
function closedBy(innermost: Fence | undefined, mark: string, indent: number, quoteDepth: number): Fence | undefined {
  let closed: Fence | undefined;
  for (let fence = innermost; fence; fence = fence.parent) {
    if (!mark.startsWith(fence.mark) || quoteDepth !== fence.quoteDepth || indent >= fence.indent + TAB_WIDTH) continue;
    if (mark === fence.mark) return fence;
    closed = fence;
  }
  return closed;
}

/** A fence ends with the quote or list item that holds it, even if it was never closed. */
function hasLeft(fence: Fence, indent: number, quotes: readonly number[]): boolean {
  return quotes.length < fence.quoteDepth || (quotes[fence.quoteDepth] ?? indent) <= fence.indent - 2;
}

function blankComments(line: string): Pick<Line, "text" | "comments"> {
  const comments: string[] = [];
  const text = line.replace(CODE_OR_COMMENT, (match, comment: string | undefined) => {
    if (comment === undefined) return match;
    comments.push(comment.trim());
    return " ".repeat(match.length);
  });
  return { text, comments };
}

export const textSpan = (line: Line): Span => ({ start: line.textStart, end: line.textStart + line.text.length });

export const headingOf = (line: Line): string | undefined =>
  line.fence || !line.text.startsWith("#") ? undefined : /^#{1,6}\s+(.*)/.exec(line.text)?.[1];

export const isRule = (line: Line): boolean => /^([-*_])( {0,3})\1(?:\2\1){1,200}$/.test(line.text);

export interface Bullet {
  /** `-`, `1.` and so on. */
  readonly mark: string;
  readonly numbered: boolean;
  /** Characters from the mark to the item's text. */
  readonly width: number;
}

export function bulletOf(line: Line): Bullet | undefined {
  const match = /^([-*+•]|(\d{1,9})[.)])(?:\s+|$)/.exec(line.text);
  if (!match || isRule(line)) return undefined;
  return { mark: match[1] ?? "", numbered: match[2] !== undefined, width: match[0].length };
}
