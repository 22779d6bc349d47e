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
  type TextEditor,
  type WebviewPanel,
} from "vscode";
import type { ExportFormat, FileChange } from "../../../server/src/protocol/preview";
import { applyEdits, cursorAfter, inOrder } from "../../../server/src/base/text/edit";
import { SUGGEST_HERE_COMMAND } from "../suggestions";
import type { PlanFiles } from "./ports";
import { saveExport } from "./saveExport";
import { columnBeside } from "./webview";

export const nameOf = (uri: Uri): string => uri.path.slice(uri.path.lastIndexOf("/") + 1);

/** The files as VS Code has them. It holds no document, because VS Code drops one soon after its tab is closed. */
export class EditorFiles implements PlanFiles {
  /** The last change to a single file, and the version of the document that it made. */
  private lastChange: (FileChange & { readonly version: number }) | undefined;

  constructor(private readonly panel: WebviewPanel) {}

  /** A closed file is read, not opened: that would bring its diagnostics back. */
  async text(address: string): Promise<string> {
    const uri = Uri.parse(address);
    const open = workspace.textDocuments.find((document) => document.uri.toString() === uri.toString());
    if (open) return open.getText();
    try {
      return await workspace.decode(await workspace.fs.readFile(uri), { uri });
    } catch (error) {
      const code = error instanceof FileSystemError ? error.code : undefined;
      if (code === "FileIsADirectory") return "";
      const gone = uri.scheme === "untitled" || code === "FileNotFound";
      throw gone ? new Error(`${nameOf(uri)} no longer exists.`, { cause: error }) : error;
    }
  }

  async reveal(uri: string, offset: number, focus: boolean): Promise<void> {
    const editor = await this.editorOf(uri);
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
    const editor = await this.editorOf(first.uri);
    if (changes.length === 1 && this.takesBackLastChange(first, editor)) return this.undoInEditor(editor);

    const edit = new WorkspaceEdit();
    for (const { uri, text: expected, edits } of changes) {
      const document = await workspace.openTextDocument(Uri.parse(uri));
      if (document.getText() !== expected) return false;
      for (const { start, end, text } of inOrder(edits))
        edit.replace(document.uri, new Range(document.positionAt(start), document.positionAt(end)), text);
    }
    if (!(await workspace.applyEdit(edit))) return false;
    this.lastChange = changes.length === 1 ? { ...first, version: editor.document.version } : undefined;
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

  private takesBackLastChange({ uri, text, edits }: FileChange, { document }: TextEditor): boolean {
    const last = this.lastChange;
    return last?.uri === uri && last.version === document.version && last.text === applyEdits(text, edits);
  }

  /** Unlike an opposite edit, this leaves a file that was saved marked as saved. It acts on what has the focus. */
  private async undoInEditor({ document, viewColumn }: TextEditor): Promise<boolean> {
    this.lastChange = undefined;
    await window.showTextDocument(document, viewColumn);
    await commands.executeCommand("undo");
    this.panel.reveal();
    return true;
  }

  /** The document's editor, opened where it will not cover the preview. */
  private async editorOf(address: string): Promise<TextEditor> {
    const uri = Uri.parse(address);
    const visible = window.visibleTextEditors.find(({ document }) => document.uri.toString() === uri.toString());
    return visible ?? window.showTextDocument(uri, { viewColumn: columnBeside(this.panel), preserveFocus: true });
  }
}
