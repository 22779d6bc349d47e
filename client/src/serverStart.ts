import { expand } from "brace-expansion";
import { type ExtensionContext, languages, type TextDocument, workspace } from "vscode";
import { type BaseLanguageClient, ErrorAction } from "vscode-languageclient";
import { documentSelectorOf, planGlobsOf } from "./documents";

/**
 * The extension is activated in every window, since it may have saved tasks to watch. The server is a process, so it
 * starts only for a document that it follows, for a plan in the workspace, or, by the client library, for a request.
 */
export async function startWhenNeeded(context: ExtensionContext, client: BaseLanguageClient): Promise<void> {
  const selector = documentSelectorOf(context);
  const isFollowed = (document: TextDocument) => languages.match(selector, document) > 0;
  if (workspace.textDocuments.some(isFollowed)) return client.start();

  const start = () => {
    opening.dispose();
    return client.start();
  };
  const opening = workspace.onDidOpenTextDocument((document) => isFollowed(document) && void start());
  context.subscriptions.push(opening);
  // The editor's globs cannot nest braces.
  const plans = `{${planGlobsOf(context)
    .flatMap((glob) => expand(glob))
    .join(",")}}`;
  // A search can take long, and the command that activated the extension must not wait for it.
  void workspace.findFiles(plans, "**/{node_modules,.git}/**", 1).then(async ({ length }) => {
    if (length > 0) await start();
  });
}

/**
 * If the server dies while the person types, several writes fail before its end is seen. The client library would then
 * stop for good, though it restarts a server that ends while nothing is being sent.
 */
export function restartAfterFailedWrites(client: BaseLanguageClient): void {
  const byDefault = client.createDefaultErrorHandler();
  client.clientOptions.errorHandler = {
    error: () => ({ action: ErrorAction.Continue, handled: true }),
    closed: () => byDefault.closed(),
  };
}
