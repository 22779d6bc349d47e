import assert from "node:assert/strict";
import { join } from "node:path";
import { TextDocument } from "vscode-languageserver-textdocument";
import { URI } from "vscode-uri";
import { folderWith } from "../support/scratch";
import { CURSOR } from "../support/engine";
import { richClient, startServer } from "../support/lsp";

export const uriOf = (...path) => URI.file(join(...path)).toString();

export const emptyFiles = (...paths) => Object.fromEntries(paths.map((path) => [path, ""]));

/** One server for the tests of a `describe`, in a workspace folder that holds `files`. */
export function useEditor({ files = {}, capabilities = richClient, answers = {}, params = () => ({}) } = {}) {
  const editor = { open };
  before(async () => {
    editor.root = folderWith(files);
    const workspaceFolders = [{ uri: uriOf(editor.root), name: "project" }];
    editor.server = await startServer({ capabilities, workspaceFolders, ...params(editor.root) }, {}, answers);
  });
  after(async () => assert.equal(await editor.server.stop(), 0));

  /** Opens text with one cursor mark, or two around a selection. */
  async function open(marked, uri = uriOf(editor.root, "tasks.md")) {
    const text = marked.replaceAll(CURSOR, "");
    const document = TextDocument.create(uri, "markdown", 0, text);
    const start = Math.max(marked.indexOf(CURSOR), 0);
    const end = Math.max(marked.lastIndexOf(CURSOR) - CURSOR.length, start);
    const range = { start: document.positionAt(start), end: document.positionAt(end) };
    const diagnostics = await editor.server.write(uri, text);
    return {
      uri,
      diagnostics,
      codes: diagnostics.map(({ code }) => code),
      ask: (feature, more = {}) =>
        editor.server.request(`textDocument/${feature}`, {
          textDocument: { uri },
          position: range.start,
          range,
          ...more,
        }),
      textOf: (part) => document.getText(part),
      /** The text with each range between « and ». */
      marking: (ranges) =>
        TextDocument.applyEdits(
          document,
          ranges.map((part) => ({ range: part, newText: `«${document.getText(part)}»` })),
        ),
      edited: (edit) =>
        TextDocument.applyEdits(
          document,
          Array.isArray(edit) ? edit : (edit.changes?.[uri] ?? edit.documentChanges[0].edits),
        ),
    };
  }
  return editor;
}
