import { dirname } from "node:path";
import {
  Disposable,
  type TextDocument,
  type TextEditor,
  type TreeView,
  Uri,
  window,
  type WindowState,
  workspace,
} from "vscode";
import { type BaseLanguageClient, State } from "vscode-languageclient";
import type { CurrentAudit } from "./currentAudit";
import { PROMPT_SCHEME } from "./places";
import { dependsOnPresence, wasRead } from "./relevance";
import { HOME_SETTING } from "./server";

/** Auto Save can write after every few letters, and one audit serves them all. */
const SETTLE_MS = 300;

/** Repeats the audit after whatever the person does in the editor that may outdate it. This needs no watch. */
export function followUserActions(
  current: CurrentAudit,
  view: TreeView<unknown>,
  client: BaseLanguageClient,
): Disposable {
  let timer: NodeJS.Timeout | undefined;
  function repeatIf(isOutdated: boolean): void {
    if (!isOutdated) return;
    clearTimeout(timer);
    timer = setTimeout(() => current.repeat(), SETTLE_MS);
  }

  const isInput = ({ uri }: TextDocument) => current.audit !== undefined && wasRead(current.audit.inputs, uri);

  /** Saving a new file can also make its folder, and any file may be the one that made the last audit fail. */
  function matters(uri: Uri): boolean {
    const { audit, failure } = current;
    if (!audit) return failure !== undefined;
    return [uri, Uri.file(dirname(uri.fsPath))].some((path) => dependsOnPresence(audit.inputs, path));
  }

  /** What comes on screen is the text of now, and the findings in it must be as new. */
  const seen = new WeakSet<TextEditor>();
  function followEditors(editors: readonly TextEditor[]): void {
    for (const editor of editors.filter((each) => !seen.has(each))) {
      seen.add(editor);
      if (editor.document.uri.scheme === PROMPT_SCHEME) void current.refresh();
      else repeatIf(isInput(editor.document));
    }
  }

  let wasFocused = window.state.focused;
  function followFocus({ focused }: WindowState): void {
    repeatIf(focused && !wasFocused && view.visible);
    wasFocused = focused;
  }

  followEditors(window.visibleTextEditors);
  return Disposable.from(
    new Disposable(() => clearTimeout(timer)),
    view.onDidChangeVisibility(({ visible }) => repeatIf(visible)),
    window.onDidChangeWindowState(followFocus),
    workspace.onDidSaveTextDocument(({ uri }) => repeatIf(matters(uri))),
    workspace.onDidCreateFiles(({ files }) => repeatIf(files.some(matters))),
    workspace.onDidDeleteFiles(({ files }) => repeatIf(files.some(matters))),
    workspace.onDidRenameFiles(({ files }) =>
      repeatIf(files.some(({ oldUri, newUri }) => [oldUri, newUri].some(matters))),
    ),
    workspace.onDidChangeConfiguration((change) => repeatIf(change.affectsConfiguration(HOME_SETTING))),
    workspace.onDidChangeWorkspaceFolders(() => repeatIf(true)),
    window.onDidChangeVisibleTextEditors(followEditors),
    workspace.onDidChangeTextDocument(({ document }) => repeatIf(!document.isDirty && isInput(document))),
    client.onDidChangeState(({ newState }) => repeatIf(newState === State.Running && current.failure !== undefined)),
  );
}
