import {
  type ClientCapabilities,
  type CodeAction,
  type CodeActionParams,
  CodeActionTriggerKind,
  type Command,
  type ServerCapabilities,
  type WorkspaceEdit,
} from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import { type Action, actionKinds, quickFixes, refactorings } from "../../planner/editing/codeActions";
import { CONTINUE_AT_COMMAND } from "../../protocol/lists";
import { applyEdits, cursorAfter, type Edit } from "../../base/text/edit";
import { toSpan, toTextEdits } from "./convert";
import { toDiagnostic } from "./diagnostics";
import { aboutDocument, withFiles } from "./requests";
import type { Session, Snapshot } from "./session";

/** For clients that take a code action only as a command. It sends its one argument back as an edit. */
const APPLY_COMMAND = "orchplan.applyEdit";

const takesLiterals = ({ textDocument }: ClientCapabilities): boolean =>
  textDocument?.codeAction?.codeActionLiteralSupport !== undefined;

export function codeActionCapabilities(client: ClientCapabilities): ServerCapabilities {
  if (takesLiterals(client)) return { codeActionProvider: { codeActionKinds: [...actionKinds] } };
  return client.workspace?.applyEdit
    ? { codeActionProvider: true, executeCommandProvider: { commands: [APPLY_COMMAND] } }
    : {};
}

export function serveCodeActions(session: Session): void {
  const { connection } = session;
  connection.onCodeAction(
    aboutDocument(session, async (snapshot, params: CodeActionParams) => {
      const actions = await actionsFor(snapshot, params);
      return actions.flatMap((action) => toCodeAction(session, snapshot, action) ?? []);
    }),
  );
  connection.onExecuteCommand(async ({ command, arguments: [edit] = [] }) => {
    if (command === APPLY_COMMAND) await connection.workspace.applyEdit(edit as WorkspaceEdit);
  });
}

async function actionsFor(snapshot: Snapshot, { range, context }: CodeActionParams): Promise<Action[]> {
  const { analysis, document } = snapshot;
  const span = toSpan(document, range);
  const asked = context.triggerKind !== CodeActionTriggerKind.Automatic || context.only !== undefined;
  const wants = (kind: Action["kind"]): boolean =>
    context.only?.some((only) => only === "" || `${kind}.`.startsWith(`${only}.`)) ?? true;
  const fixesAll = asked && wants("source.fixAll.orchplan") && analysis.findings.some((each) => each.fixesSafely);
  return [
    ...(wants("quickfix") ? await withFiles(snapshot, () => quickFixes(analysis, span)) : []),
    ...(wants("refactor.rewrite") ? refactorings(analysis, span, asked) : []),
    ...(fixesAll ? (await import("../../planner/editing/fixAllAction")).fixAllAction(analysis) : []),
  ];
}

function toCodeAction(session: Session, snapshot: Snapshot, action: Action): CodeAction | Command | undefined {
  const { title, kind, edits, finding, preferred, refusal } = action;
  const { capabilities } = session;
  const supports = capabilities.textDocument?.codeAction;
  if (refusal) return supports?.disabledSupport ? { title, kind, disabled: { reason: refusal } } : undefined;
  const edit = toWorkspaceEdit(session, snapshot, edits);
  if (!takesLiterals(capabilities))
    return capabilities.workspace?.applyEdit ? { title, command: APPLY_COMMAND, arguments: [edit] } : undefined;
  return {
    title,
    kind,
    edit,
    command: continuation(session, snapshot, edits),
    diagnostics: finding && [toDiagnostic(session, snapshot.document, finding)],
    isPreferred: supports?.isPreferredSupport ? preferred : undefined,
  };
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
