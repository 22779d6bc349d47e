import { TextDocument } from "vscode-languageserver-textdocument";
import type { Span } from "./span";

/** Lines and columns count from 1; columns are UTF-16 units. */
export interface Location {
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
}

/** Counts lines exactly as the language server does, so the two always name the same place. */
export function locator(text: string): (span: Span) => Location {
  const document = TextDocument.create("", "", 0, text);
  return (span) => {
    const start = document.positionAt(span.start);
    const end = document.positionAt(span.end);
    return { line: start.line + 1, column: start.character + 1, endLine: end.line + 1, endColumn: end.character + 1 };
  };
}
