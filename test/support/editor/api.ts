// For tests that run inside the editor.
import assert from "node:assert/strict";
import { commands, extensions, languages, Selection, Uri, window, workspace } from "vscode";
import { name, publisher } from "../../../package.json";
import { eventually } from "../eventually";

export { eventually };

export const extension = extensions.getExtension(`${publisher}.${name}`);

export async function writeFile(path: string, text: string) {
  const uri = Uri.joinPath(workspace.workspaceFolders[0].uri, path);
  await workspace.fs.writeFile(uri, Buffer.from(text));
  return uri;
}

/** Writes a file in the workspace and shows it, with the cursor where the text has `‸`. */
export async function openFile(path: string, text: string) {
  const editor = await window.showTextDocument(await writeFile(path, text.replace("‸", "")));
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

/** Closes every editor and drops unsaved changes, which closing alone would ask about. */
export async function discardEditors() {
  for (const document of workspace.textDocuments.filter(({ isDirty }) => isDirty)) {
    await window.showTextDocument(document);
    await commands.executeCommand("workbench.action.revertAndCloseActiveEditor");
  }
  await commands.executeCommand("workbench.action.closeAllEditors");
}
