import { commands, type ExtensionContext, Uri, ViewColumn, window, workspace } from "vscode";
import { EXPLAIN_CODE_COMMAND } from "../../server/src/protocol/lists";

/** A page in this scheme cannot be edited, and its example is not checked. */
const SCHEME = "orchplan-manual";

const MARKDOWN_PREVIEW = "vscode.markdown.preview.editor";

/** Shows the page of a diagnostic code, rendered, beside the text that it is about. */
export function registerExplanations(context: ExtensionContext): void {
  async function provideTextDocumentContent({ path }: Uri): Promise<string> {
    const bytes = await workspace.fs.readFile(Uri.joinPath(context.extensionUri, "dist/diagnostics", path));
    return new TextDecoder().decode(bytes);
  }

  async function explain(code: string): Promise<void> {
    const page = Uri.from({ scheme: SCHEME, path: `/${code}.md` });
    const options = { viewColumn: ViewColumn.Beside, preview: true };
    // The markdown preview is an extension, which may be switched off.
    await commands
      .executeCommand("vscode.openWith", page, MARKDOWN_PREVIEW, options)
      .then(undefined, () => window.showTextDocument(page, options));
  }

  context.subscriptions.push(
    workspace.registerTextDocumentContentProvider(SCHEME, { provideTextDocumentContent }),
    commands.registerCommand(EXPLAIN_CODE_COMMAND, explain),
  );
}
