// For tests that run inside the editor.
import assert from "node:assert/strict";
import {
  commands,
  extensions,
  languages,
  Range,
  Selection,
  Uri,
  ViewColumn,
  window,
  workspace,
  WorkspaceEdit,
} from "vscode";
import { name, publisher } from "../../../package.json";
import { eventually } from "../eventually";

export { eventually };

export const extension = extensions.getExtension(`${publisher}.${name}`);

export async function writeFile(path: string, text: string) {
  const uri = Uri.joinPath(workspace.workspaceFolders[0].uri, path);
  await workspace.fs.writeFile(uri, Buffer.from(text));
  return uri;
}

export async function writeFiles(files: Record<string, string>) {
  for (const [path, text] of Object.entries(files)) await writeFile(path, text);
}

/** Writes a file in the workspace and shows it, with the cursor where the text has `‸`. */
export async function openFile(path: string, text: string) {
  const uri = await writeFile(path, text.replace("‸", ""));
  const editor = await window.showTextDocument(uri, { viewColumn: ViewColumn.One, preview: false });
  const cursor = editor.document.positionAt(Math.max(text.indexOf("‸"), 0));
  editor.selection = new Selection(cursor, cursor);
  return editor;
}

export const diagnosticsOf = (uri: Uri) =>
  languages.getDiagnostics(uri).filter(({ source }) => source?.toLowerCase() === name);

const codeOf = ({ code }) => code?.value ?? code;

/** Waits until the document has exactly these diagnostics, in any order. */
export function expectCodes(uri: Uri, codes: string[]) {
  return eventually(() => assert.deepEqual(diagnosticsOf(uri).map(codeOf).sort(), codes.toSorted()));
}

export const expectText = (document, text: string) => eventually(() => assert.equal(document.getText(), text));

/** Waits until a text editor shows a file whose path ends so. */
export const editorShowing = (ending: string) =>
  eventually(
    () =>
      window.visibleTextEditors.find(({ document }) => document.uri.path.endsWith(ending)) ??
      assert.fail(`No editor shows ${ending}.`),
  );

/** Where `part` first stands in the document. */
export function rangeOf(document, part: string) {
  const start = document.getText().indexOf(part);
  assert.notEqual(start, -1, `The document has no "${part}".`);
  return new Range(document.positionAt(start), document.positionAt(start + part.length));
}

/** An unsaved edit, as typing makes one. */
export async function replaceText(document, part: string, text: string) {
  const edit = new WorkspaceEdit();
  edit.replace(document.uri, rangeOf(document, part), text);
  assert.ok(await workspace.applyEdit(edit));
}

/** Waits until one of the editor's own `vscode.execute…Provider` commands gives an item whose title matches. */
function offered(feature: string, args: unknown[], titleOf: (item) => string, title: RegExp) {
  return eventually(async () => {
    const items = await commands.executeCommand<never[]>(`vscode.execute${feature}Provider`, ...args);
    const titles = items.map(titleOf);
    return items[titles.findIndex((each) => title.test(each))] ?? assert.fail(`${title} is not among ${titles}`);
  });
}

export const lensOf = (document, title: RegExp) =>
  offered("CodeLens", [document.uri], ({ command }) => command?.title, title);

export const hoverAt = (document, part: string, text: RegExp) =>
  offered(
    "Hover",
    [document.uri, rangeOf(document, part).start],
    ({ contents }) => contents.map(({ value }) => value).join("\n"),
    text,
  );

/** Does what a lens, a fix or a status item does when it is chosen. */
export const carryOut = ({ command, arguments: args = [] }) => commands.executeCommand(command, ...args);

/** Applies a code action that is offered at a position. */
export async function applyFix(document, position, title: RegExp) {
  const mostToResolve = 100;
  const args = [document.uri, new Range(position, position), undefined, mostToResolve];
  const { edit, command } = await offered("CodeAction", args, (action) => action.title, title);
  if (edit) assert.ok(await workspace.applyEdit(edit));
  if (command) await carryOut(command);
}

/** Closes every editor and drops unsaved changes, which closing alone would ask about. */
export async function discardEditors() {
  for (const document of workspace.textDocuments.filter(({ isDirty }) => isDirty)) {
    await window.showTextDocument(document);
    await commands.executeCommand("workbench.action.revertAndCloseActiveEditor");
  }
  await commands.executeCommand("workbench.action.closeAllEditors");
}
