import type { MarkupContent, MarkupKind, Range, TextEdit } from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";
import { type RichText, toMarkdown, toPlainText } from "../../planner/editing";
import { type Edit, inOrder } from "../../base/text/edit";
import type { Span } from "../../base/text/span";

export const toRange = (document: TextDocument, { start, end }: Span): Range => ({
  start: document.positionAt(start),
  end: document.positionAt(end),
});

export const toTextEdits = (document: TextDocument, edits: readonly Edit[]): TextEdit[] =>
  inOrder(edits).map((edit) => ({ range: toRange(document, edit), newText: edit.text }));

/** In the format that the client prefers. One that names none gets plain text. */
export const toMarkup = (text: RichText, formats: readonly MarkupKind[] = []): MarkupContent =>
  formats[0] === "markdown"
    ? { kind: "markdown", value: toMarkdown(text) }
    : { kind: "plaintext", value: toPlainText(text) };
