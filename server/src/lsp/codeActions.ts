import type { CodeAction, CodeActionParams, Command, WorkspaceEdit } from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import { type Action, quickFixes } from "../features/codeActions";
import { CONTINUE_AT_COMMAND } from "../protocol/lists";
import { applyEdits, cursorAfter, type Edit } from "../text/edit";
import { toSpan, toTextEdits } from "./convert";
import { toDiagnostic } from "./diagnostics";
import type { Session, Snapshot } from "./session";

export function codeActions(session: Session, { textDocument, range, context }: CodeActionParams): CodeAction[] {
  const snapshot = session.snapshot(textDocument.uri);
  if (!snapshot) return [];
  const isWanted = ({ kind }: Action): boolean =>
    context.only?.some((only) => `${kind}.`.startsWith(`${only}.`)) ?? true;
  return quickFixes(snapshot.analysis, toSpan(snapshot.document, range))
    .filter(isWanted)
    .map(({ title, kind, edits, finding, preferred }) => ({
      title,
      kind,
      edit: toWorkspaceEdit(session, snapshot, edits),
      command: continuation(session, snapshot, edits),
      diagnostics: finding && [toDiagnostic(session, snapshot.document, finding)],
      isPreferred: preferred,
    }));
}

/** Versioned where the client allows, so that an edit made for older text is refused. */
export function toWorkspaceEdit(
  { capabilities }: Session,
  { document, version }: Snapshot,
  edits: readonly Edit[],
): WorkspaceEdit {
  const { uri } = document;
  const textEdits = toTextEdits(document, edits);
  if (!capabilities.workspace?.workspaceEdit?.documentChanges) return { changes: { [uri]: textEdits } };
  return { documentChanges: [{ textDocument: { uri, version }, edits: textEdits }] };
}

function continuation(session: Session, { document, analysis }: Snapshot, edits: readonly Edit[]): Command | undefined {
  const cursor = cursorAfter(edits);
  if (cursor === undefined || !session.extras.commands?.includes(CONTINUE_AT_COMMAND)) return undefined;
  const position = TextDocument.create("", "", 0, applyEdits(analysis.text, edits)).positionAt(cursor);
  return { title: "Continue typing", command: CONTINUE_AT_COMMAND, arguments: [document.uri, position] };
}
