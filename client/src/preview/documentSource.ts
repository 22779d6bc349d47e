import {
  commands,
  FileSystemError,
  Range,
  Selection,
  TextEditorRevealType,
  Uri,
  ViewColumn,
  window,
  workspace,
  WorkspaceEdit,
  type TextEditor,
  type WebviewPanel,
} from "vscode";
import type { ExportFormat } from "../../../server/src/protocol/preview";
import { cursorAfter, inOrder, type Edit } from "../../../server/src/base/text/edit";
import { SUGGEST_HERE_COMMAND } from "../suggestions";
import type { PlanFiles } from "./ports";

const EXTENSIONS: Record<ExportFormat, string> = { mermaid: "mmd", svg: "svg", html: "html" };

export const nameOf = (uri: Uri): string => uri.path.slice(uri.path.lastIndexOf("/") + 1);

/** Holds an address and not a document, because VS Code drops a document soon after its tab is closed. */
export class DocumentSource implements PlanFiles {
  readonly uri: string;

  constructor(
    private readonly address: Uri,
    private readonly panel: WebviewPanel,
  ) {
    this.uri = address.toString();
  }

  /** A closed file is read, not opened: that would bring its diagnostics back. */
  async text(): Promise<string> {
    const open = workspace.textDocuments.find(({ uri }) => uri.toString() === this.uri);
    if (open) return open.getText();
    try {
      return await workspace.decode(await workspace.fs.readFile(this.address), { uri: this.address });
    } catch (error) {
      const gone =
        this.address.scheme === "untitled" || (error instanceof FileSystemError && error.code === "FileNotFound");
      throw gone ? new Error(`${nameOf(this.address)} no longer exists.`, { cause: error }) : error;
    }
  }

  async reveal(offset: number, focus: boolean): Promise<void> {
    const editor = await this.editor();
    const position = editor.document.positionAt(offset);
    editor.selection = new Selection(position, position);
    editor.revealRange(editor.selection, TextEditorRevealType.InCenterIfOutsideViewport);
    // The cursor is placed first, or a quick keystroke would land where it was before.
    if (focus) await window.showTextDocument(editor.document, editor.viewColumn);
  }

  async apply(edits: readonly Edit[], expected: string): Promise<boolean> {
    // An edit to a document without an editor would be out of sight, and out of undo's reach.
    const { document } = await this.editor();
    if (document.getText() !== expected) return false;
    const change = new WorkspaceEdit();
    for (const { start, end, text } of inOrder(edits)) {
      change.replace(this.address, new Range(document.positionAt(start), document.positionAt(end)), text);
    }
    if (!(await workspace.applyEdit(change))) return false;
    const cursor = cursorAfter(edits);
    if (cursor !== undefined) {
      await this.reveal(cursor, true);
      await commands.executeCommand(SUGGEST_HERE_COMMAND);
    }
    return true;
  }

  /** The undo command acts on whatever has the focus. */
  async undo(): Promise<void> {
    const { document, viewColumn } = await this.editor();
    await window.showTextDocument(document, viewColumn);
    await commands.executeCommand("undo");
    this.panel.reveal();
  }

  async saveBeside(format: ExportFormat, text: string): Promise<string | undefined> {
    const extension = EXTENSIONS[format];
    const folder =
      this.address.scheme === "untitled" ? workspace.workspaceFolders?.[0]?.uri : Uri.joinPath(this.address, "..");
    const name = `${nameOf(this.address).replace(/\.\w+$/, "")}.${extension}`;
    const target = await window.showSaveDialog({
      defaultUri: folder && Uri.joinPath(folder, name),
      filters: { [format]: [extension] },
    });
    if (!target) return undefined;
    await workspace.fs.writeFile(target, new TextEncoder().encode(text));
    return nameOf(target);
  }

  /** The document's editor, opened where it will not cover the preview. */
  private async editor(): Promise<TextEditor> {
    const visible = window.visibleTextEditors.find(({ document }) => document.uri.toString() === this.uri);
    const viewColumn = this.panel.viewColumn === ViewColumn.One ? ViewColumn.Two : ViewColumn.One;
    return visible ?? window.showTextDocument(this.address, { viewColumn, preserveFocus: true });
  }
}
