import type { Analysis } from "../analysis";
import { normalizePath } from "../schedule/paths";
import { type Span, touches } from "../../base/text/span";

export interface PathLink {
  readonly span: Span;
  /** From the project's root. */
  readonly path: string;
  /** From 1. */
  readonly line?: number;
}

const LINE = /(?::|#L)(\d{1,9})(?:[-:]L?\d+)?$/;

/** The paths that a task locks or reads, where they name a file. */
export function links({ text, plans, document }: Analysis, isFile: (path: string) => boolean): PathLink[] {
  const entries = plans
    .flatMap(({ tasks }) => tasks)
    .filter(({ source }) => !document || touches(source.span, document))
    .flatMap(({ source }) => [...source.scope, ...source.location]);
  const found = entries.flatMap((token) => {
    // In JSON, a path has the range of the whole string that names it.
    if (token.end - token.start > token.value.length && /\s/.test(text.slice(token.start, token.end))) return [];
    const line = LINE.exec(token.value)?.[1];
    const path = normalizePath(token.value.replace(LINE, "")).replace(/^\//, "");
    const isMarkdownLink = /^`?\]\(/.test(text.slice(token.end, token.end + 3));
    return !isMarkdownLink && isFile(path) ? { span: token, path, line: line ? Number(line) : undefined } : [];
  });
  // One name may have two readings.
  return [...new Map(found.map((link) => [link.span.start, link])).values()];
}
