import type { Edit } from "../../../base/text/edit";

export interface Completion {
  readonly kind: "key" | "word" | "id" | "file" | "folder" | "glob" | "snippet";
  readonly label: string;
  readonly detail?: string;
  readonly meaning?: string;
  /** It lies on the cursor's line and holds the cursor. A snippet's text is in the protocol's snippet syntax. */
  readonly edit: Edit;
  /** What the text typed since the start of the edit is matched against, if not the label. */
  readonly filter?: string;
  /** There is more to complete once this is accepted. */
  readonly continues?: boolean;
  /**
   * The same edit for an editor that can type: `text`, and then `character` as if from the keyboard. The editor then
   * closes a bracket as its own, which can be typed over, and opens a menu with nothing but our suggestions.
   */
  readonly typed?: { readonly text: string; readonly character: string };
}

/** The cursor and its line. */
export interface Cursor {
  readonly text: string;
  readonly offset: number;
  readonly lineStart: number;
  /** The line up to the cursor, and from it. */
  readonly before: string;
  readonly after: string;
  /** The person asked. Otherwise they are just typing, and an open menu would take their next Enter. */
  readonly asked: boolean;
}

/** No real line that is worth completing is longer, and patterns on it stay quick. */
const LONGEST_LINE = 2_000;

export function cursorAt(text: string, offset: number, asked: boolean): Cursor | undefined {
  const before =
    text
      .slice(Math.max(offset - LONGEST_LINE, 0), offset)
      .split(/[\r\n]/)
      .at(-1) ?? "";
  const after = text.slice(offset, offset + LONGEST_LINE).split(/[\r\n]/, 1)[0] ?? "";
  if (before.length === LONGEST_LINE) return undefined;
  return { text, offset, lineStart: offset - before.length, before, after, asked };
}

/** The word that the cursor is in or at, which may be empty. */
export const wordAround = ({ offset, before, after }: Cursor): { start: number; end: number } => ({
  start: offset - (/\w*$/.exec(before)?.[0].length ?? 0),
  end: offset + (/^\w*/.exec(after)?.[0].length ?? 0),
});
