import { commands, type ExtensionContext, type TextDocument, Uri, ViewColumn, window, workspace } from "vscode";

/** The example is an untitled copy, so that it can be edited freely and leaves no file behind. */
export function registerExample(context: ExtensionContext): void {
  let example: TextDocument | undefined;

  async function open(options?: { preview?: boolean }): Promise<void> {
    if (!example || example.isClosed) {
      const bytes = await workspace.fs.readFile(Uri.joinPath(context.extensionUri, "media/example.md"));
      example = await workspace.openTextDocument({ language: "markdown", content: new TextDecoder().decode(bytes) });
    }
    const shownIn = window.visibleTextEditors.find(({ document }) => document === example)?.viewColumn;
    await window.showTextDocument(example, shownIn ?? ViewColumn.Active);
    if (options?.preview) await commands.executeCommand("orchplan.preview");
  }

  context.subscriptions.push(commands.registerCommand("orchplan.openExample", open));
}
