import type { Analysis } from "../analysis";
import { normalizePath } from "../schedule/paths";
import type { Span } from "../../base/text/span";

export interface PathLink {
  readonly span: Span;
  /** From the project's root. */
  readonly path: string;
  /** From 1. */
  readonly line?: number;
}

const LINE = /(?::|#L)(\d{1,9})(?:[-:]L?\d+)?$/;

/** The entries of `scope` and `location` that name a file. */
export function links({ text, plans }: Analysis, isFile: (path: string) => boolean): PathLink[] {
  const entries = plans
    .flatMap(({ list, tasks }) => (list.syntax ? tasks : []))
    .flatMap(({ source }) => [...source.scope, ...source.location]);
  return entries.flatMap((token) => {
    const line = LINE.exec(token.value)?.[1];
    const path = normalizePath(token.value.replace(LINE, "")).replace(/^\//, "");
    const isMarkdownLink = /^`?\]\(/.test(text.slice(token.end, token.end + 3));
    return !isMarkdownLink && isFile(path) ? { span: token, path, line: line ? Number(line) : undefined } : [];
  });
}
