import { type TextDocument, type Uri, workspace } from "vscode";
import type { DocumentSelector, Middleware } from "vscode-languageclient";

const LIST_LANGUAGES = ["markdown", "mdx", "prompt", "instructions", "chatagent", "skill"];

export const documentSelector: DocumentSelector = [
  ...LIST_LANGUAGES.map((language) => ({ language })),
  { pattern: "**/.orchplan.json" },
];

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
