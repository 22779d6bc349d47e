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
import { type Action, actionKinds, loadFixAllAction, quickFixes, refactorings } from "../../planner/editing";
import type { Finding } from "../../planner";
import { SAVE_FILES_COMMAND } from "../../protocol/editorRuns";
import { CONTINUE_AT_COMMAND } from "../../protocol/lists";
import { applyEdits, cursorAfter, type Edit } from "../../base/text/edit";
import { touches } from "../../base/text/span";
import { toDiagnostic } from "./toDiagnostic";
import { aboutDocument, withFiles } from "./requests";
import type { Session, Snapshot } from "./session";

/** For clients that take a code action only as a command. It sends its one argument back as an edit. */
const APPLY_COMMAND = "orchplan.applyEdit";

/** Shows its one argument, once an action's edit is made. */
const NOTICE_COMMAND = "orchplan.showNotice";

/** A notice quotes the document, and a notification would turn `[text](command:…)` into a link. */
const withoutLinks = (notice: unknown): string => String(notice).replaceAll("](", "]\u200b(");

/** The fix of a run's finding does nothing until it is on the disk. */
type ServedAction = Action & { readonly needsSaving?: boolean };

const takesLiterals = ({ textDocument }: ClientCapabilities): boolean =>
  textDocument?.codeAction?.codeActionLiteralSupport !== undefined;

export function codeActionCapabilities(client: ClientCapabilities): ServerCapabilities {
  if (takesLiterals(client))
    return {
      codeActionProvider: { codeActionKinds: [...actionKinds] },
      executeCommandProvider: { commands: [NOTICE_COMMAND] },
    };
  return client.workspace?.applyEdit
    ? { codeActionProvider: true, executeCommandProvider: { commands: [APPLY_COMMAND] } }
    : {};
}

export function serveCodeActions(session: Session): void {
  const { connection } = session;
  connection.onCodeAction(
    aboutDocument(session, async (snapshot, params: CodeActionParams) => {
      const actions = await actionsFor(session, snapshot, params);
      return actions.flatMap((action) => toCodeAction(session, snapshot, action) ?? []);
    }),
  );
  connection.onExecuteCommand(async ({ command, arguments: [argument] = [] }) => {
    if (command === APPLY_COMMAND) await connection.workspace.applyEdit(argument as WorkspaceEdit);
    // Without a button, a notification shows only its first line.
    if (command === NOTICE_COMMAND)
      void connection.window.showInformationMessage(withoutLinks(argument), { title: "OK" });
  });
}

async function actionsFor(
  session: Session,
  snapshot: Snapshot,
  { range, context }: CodeActionParams,
): Promise<ServedAction[]> {
  const { analysis, locator } = snapshot;
  const span = locator.spanOf(range);
  const asked = context.triggerKind !== CodeActionTriggerKind.Automatic || context.only !== undefined;
  const wants = (kind: Action["kind"]): boolean =>
    context.only?.some((only) => only === "" || `${kind}.`.startsWith(`${only}.`)) ?? true;
  const added = session.addedFindings.of(snapshot).filter((finding) => touches(finding.span, span));
  return [
    ...(wants("quickfix") ? added.flatMap(fixesOf) : []),
    ...(wants("quickfix") ? await withFiles(snapshot, () => quickFixes(analysis, span)) : []),
    ...(wants("refactor.rewrite") ? refactorings(analysis, span, asked) : []),
    ...(asked && wants("source.fixAll.orchplan") ? await fixAllHere(snapshot) : []),
  ];
}

const fixesOf = (finding: Finding): ServedAction[] =>
  (finding.fixes?.() ?? []).map((fix) => ({ ...fix, kind: "quickfix", finding, needsSaving: true }));

/** Editors run this on saving a file, which must not change the other files of its plan. */
async function fixAllHere({ analysis, locator }: Snapshot): Promise<Action[]> {
  if (!analysis.findings.some(({ fixesSafely, span }) => fixesSafely && locator.isHere(span))) return [];
  const { fixAllAction } = await loadFixAllAction();
  return fixAllAction(analysis).map((action) => ({
    ...action,
    edits: action.edits.filter((edit) => locator.isHere(edit)),
  }));
}

function toCodeAction(session: Session, snapshot: Snapshot, action: ServedAction): CodeAction | Command | undefined {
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
    command: commandAfter(session, snapshot, action),
    diagnostics: finding && [toDiagnostic(session, snapshot.locator, finding)],
    isPreferred: supports?.isPreferredSupport ? preferred : undefined,
  };
}

/** Versioned where the client allows, so that an edit made for older text is refused. */
export function toWorkspaceEdit(
  { capabilities }: Session,
  { locator }: Snapshot,
  edits: readonly Edit[],
): WorkspaceEdit {
  const files = locator.editsByFile(edits);
  if (!capabilities.workspace?.workspaceEdit?.documentChanges)
    return { changes: Object.fromEntries(files.map((file) => [file.uri, file.edits])) };
  return { documentChanges: files.map(({ uri, version, edits }) => ({ textDocument: { uri, version }, edits })) };
}

function commandAfter(session: Session, snapshot: Snapshot, action: ServedAction): Command | undefined {
  const { title, edits, notice, needsSaving } = action;
  if (notice) return { title, command: NOTICE_COMMAND, arguments: [notice] };
  if (!needsSaving || !session.extras.commands?.includes(SAVE_FILES_COMMAND))
    return continuation(session, snapshot, edits);
  return { title, command: SAVE_FILES_COMMAND, arguments: snapshot.locator.editsByFile(edits).map(({ uri }) => uri) };
}

function continuation(session: Session, { locator, analysis }: Snapshot, edits: readonly Edit[]): Command | undefined {
  if (!session.extras.commands?.includes(CONTINUE_AT_COMMAND)) return undefined;
  for (const [file, own] of analysis.sources.editsByFile(edits)) {
    const cursor = cursorAfter(own);
    if (cursor === undefined) continue;
    const position = TextDocument.create("", "", 0, applyEdits(file.text, own)).positionAt(cursor);
    return { title: "Continue typing", command: CONTINUE_AT_COMMAND, arguments: [locator.uriOf(file), position] };
  }
  return undefined;
}
