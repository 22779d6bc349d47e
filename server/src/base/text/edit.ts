import type { Span } from "./span";

export interface Edit extends Span {
  readonly text: string;
  /** Where in `text` the person should go on typing. */
  readonly cursor?: number;
}

export const replace = ({ start, end }: Span, text: string): Edit => ({ start, end, text });

export const insert = (offset: number, text: string): Edit => ({ start: offset, end: offset, text });

export const remove = (span: Span): Edit => replace(span, "");

/** Inserts at one offset keep the order in which they were given. */
export const inOrder = (edits: readonly Edit[]): Edit[] => edits.toSorted((a, b) => a.start - b.start || a.end - b.end);

export function applyEdits(text: string, edits: readonly Edit[]): string {
  let result = "";
  let copied = 0;
  for (const edit of inOrder(edits)) {
    result += text.slice(copied, edit.start) + edit.text;
    copied = edit.end;
  }
  return result + text.slice(copied);
}

/** Where the cursor belongs in the edited text, if an edit asks for it. */
export function cursorAfter(edits: readonly Edit[]): number | undefined {
  let shift = 0;
  for (const edit of inOrder(edits)) {
    if (edit.cursor !== undefined) return edit.start + shift + edit.cursor;
    shift += edit.text.length - (edit.end - edit.start);
  }
  return undefined;
}
