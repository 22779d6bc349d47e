import { type ExtensionContext, extensions, type TextDocument, type Uri, workspace } from "vscode";
import type { Middleware } from "vscode-languageclient";
import { CONFIG_FILE } from "../../server/src/protocol/projectFile";

/**
 * The server follows the documents that activate the extension. The manifest has them from the registry of formats,
 * which is not imported here because it would bring every reader into the editor's own process.
 */
export const documentSelectorOf = (context: ExtensionContext): ({ language: string } | { pattern: string })[] => [
  ...activatorsOf(context, "onLanguage:").map((language) => ({ language })),
  ...planGlobsOf(context).map((pattern) => ({ pattern })),
];

export const planGlobsOf = (context: ExtensionContext): string[] =>
  activatorsOf(context, "workspaceContains:").map((glob) => (glob.startsWith("**/") ? glob : `**/${glob}`));

function activatorsOf({ extension }: ExtensionContext, prefix: string): string[] {
  const { activationEvents } = extension.packageJSON as { activationEvents: readonly string[] };
  return activationEvents.filter((event) => event.startsWith(prefix)).map((event) => event.slice(prefix.length));
}

/** VS Code checks an open project file against our schema, so the server's findings would each be shown twice. */
export const leaveOpenConfigToEditor: Middleware = {
  handleDiagnostics(uri, diagnostics, next) {
    const isCheckedByEditor =
      uri.path.endsWith(`/${CONFIG_FILE}`) &&
      extensions.getExtension("vscode.json-language-features") !== undefined &&
      workspace.textDocuments.some(
        (each) => each.uri.toString() === uri.toString() && /^jsonc?$/.test(each.languageId),
      );
    next(uri, isCheckedByEditor ? [] : diagnostics);
  },
};

/** False for a read-only copy, such as the old side of a diff, whose faults nobody can fix. */
function isWorkingCopy(uri: Uri): boolean {
  return (
    uri.scheme === "untitled" ||
    uri.scheme === "vscode-notebook-cell" ||
    workspace.fs.isWritableFileSystem(uri.scheme) === true ||
    workspace.getWorkspaceFolder(uri) !== undefined
  );
}

/** A selector can list schemes but not exclude them, and a virtual workspace may use any. */
export function syncWorkingCopiesOnly(): Middleware {
  const synced = new WeakSet<TextDocument>();
  return {
    async didOpen(document, next) {
      if (!isWorkingCopy(document.uri)) return;
      synced.add(document);
      await next(document);
    },
    async didChange(event, next) {
      if (synced.has(event.document)) await next(event);
    },
    async didClose(document, next) {
      if (synced.delete(document)) await next(document);
    },
  };
}
