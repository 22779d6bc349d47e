import {
  commands,
  FileSystemError,
  Range,
  Selection,
  TextEditorRevealType,
  Uri,
  window,
  workspace,
  WorkspaceEdit,
  type TextDocument,
  type TextEditor,
} from "vscode";
import type { ExportFormat, FileChange } from "../../../server/src/protocol/preview";
import { cursorAfter, inOrder } from "../../../server/src/base/text/edit";
import { SUGGEST_HERE_COMMAND } from "../suggestions";
import { columnFor } from "./columns";
import type { PlanFiles } from "./ports";
import { saveExport } from "./saveExport";

export const nameOf = (uri: Uri): string => uri.path.slice(uri.path.lastIndexOf("/") + 1);

/** The files as VS Code has them. It holds no document, because VS Code drops one soon after its tab is closed. */
export class EditorFiles implements PlanFiles {
  /** A closed file is read, not opened: that would bring its diagnostics back. */
  async text(address: string): Promise<string> {
    const uri = Uri.parse(address);
    const open = workspace.textDocuments.find((document) => document.uri.toString() === uri.toString());
    if (open) return open.getText();
    try {
      return await textOnDisk(uri);
    } catch (error) {
      const code = error instanceof FileSystemError ? error.code : undefined;
      if (code === "FileIsADirectory") return "";
      const gone = uri.scheme === "untitled" || code === "FileNotFound";
      throw gone ? new Error(`${nameOf(uri)} no longer exists.`, { cause: error }) : error;
    }
  }

  async reveal(uri: string, offset: number, focus: boolean): Promise<void> {
    const editor = await editorOf(uri);
    const position = editor.document.positionAt(offset);
    editor.selection = new Selection(position, position);
    editor.revealRange(editor.selection, TextEditorRevealType.InCenterIfOutsideViewport);
    // The cursor is placed first, or a quick keystroke would land where it was before.
    if (focus) await window.showTextDocument(editor.document, editor.viewColumn);
  }

  async apply(changes: readonly FileChange[]): Promise<boolean> {
    const [first] = changes;
    if (!first) return false;
    // An edit to a document without an editor would be out of sight.
    await editorOf(first.uri);
    // Undo too is an edit. The editor's own needs the focus, so a second Ctrl+Z would land there and undo typing.
    const edit = new WorkspaceEdit();
    const documents: TextDocument[] = [];
    for (const { uri, text: expected, edits } of changes) {
      const document = await workspace.openTextDocument(Uri.parse(uri));
      if (document.getText() !== expected) return false;
      documents.push(document);
      for (const { start, end, text } of inOrder(edits))
        edit.replace(document.uri, new Range(document.positionAt(start), document.positionAt(end)), text);
    }
    if (!(await workspace.applyEdit(edit))) return false;
    await Promise.all(documents.map(markSavedIfUnchanged));
    const cursor = cursorAfter(first.edits);
    if (cursor !== undefined) {
      await this.reveal(first.uri, cursor, true);
      await commands.executeCommand(SUGGEST_HERE_COMMAND);
    }
    return true;
  }

  async saveBeside(address: string, format: ExportFormat, text: string): Promise<string | undefined> {
    const uri = Uri.parse(address);
    const folder = uri.scheme === "untitled" ? undefined : Uri.joinPath(uri, "..");
    const target = await saveExport(format, text, nameOf(uri).replace(/(?<=.)\.[a-z]+$/i, ""), folder);
    return target && nameOf(target);
  }
}

const textOnDisk = async (uri: Uri): Promise<string> => workspace.decode(await workspace.fs.readFile(uri), { uri });

const REWRITES_ON_SAVE = [
  "editor.formatOnSave",
  "editor.codeActionsOnSave",
  "files.trimTrailingWhitespace",
  "files.insertFinalNewline",
  "files.trimFinalNewlines",
];

/** An edit that was taken back leaves nothing to save. Only saving clears the mark, so that must change nothing. */
async function markSavedIfUnchanged(document: TextDocument): Promise<void> {
  const settings = workspace.getConfiguration(undefined, document);
  const isOn = (value: unknown): boolean =>
    typeof value === "object" ? Object.keys(value ?? {}).length > 0 : value === true;
  if (document.isUntitled || REWRITES_ON_SAVE.some((name) => isOn(settings.get(name)))) return;
  if (document.getText() === (await textOnDisk(document.uri).catch(() => undefined))) await document.save();
}

/** The document's editor, opened where it will not cover the preview. */
async function editorOf(address: string): Promise<TextEditor> {
  const uri = Uri.parse(address);
  const visible = window.visibleTextEditors.find(({ document }) => document.uri.toString() === uri.toString());
  return visible ?? window.showTextDocument(uri, { viewColumn: columnFor(uri), preserveFocus: true });
}
