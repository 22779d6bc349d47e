import assert from "node:assert/strict";
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { TextDocument } from "vscode-languageserver-textdocument";
import { URI } from "vscode-uri";
import { eventually } from "../support/eventually";
import { folderWith, writeFiles } from "../support/scratch";
import { CURSOR } from "../support/engine";
import { richClient, startServer } from "../support/lsp";

export const uriOf = (...path) => URI.file(join(...path)).toString();

export const emptyFiles = (...paths) => Object.fromEntries(paths.map((path) => [path, ""]));

/** Waits until the latest diagnostics of a file have these codes. */
export const untilCodes = ({ server }, uri, codes) =>
  eventually(() => {
    const { diagnostics = [] } = server.published.findLast((message) => message.uri === uri) ?? {};
    assert.deepEqual(
      diagnostics.map(({ code }) => code),
      codes,
    );
    return diagnostics;
  });

/** A client that also watches files. It learns of a change from `editor.change`. */
export const watchingClient = {
  ...richClient,
  workspace: { ...richClient.workspace, didChangeWatchedFiles: { dynamicRegistration: true } },
};

/** One server for the tests of a `describe`, in a workspace folder that holds `files`. */
export function useEditor({ files = {}, capabilities = richClient, answers = {}, params = () => ({}) } = {}) {
  const editor = { open, change, uriOf: (path) => uriOf(editor.root, path) };
  before(async () => {
    editor.root = folderWith(files);
    const workspaceFolders = [{ uri: uriOf(editor.root), name: "project" }];
    editor.server = await startServer({ capabilities, workspaceFolders, ...params(editor.root) }, {}, answers);
  });
  after(async () => assert.equal(await editor.server.stop(), 0));

  /** Writes a file, or without a text deletes it or a folder, and sends the event that an editor would. */
  function change(path, text?) {
    const type = text === undefined ? 3 : existsSync(join(editor.root, path)) ? 2 : 1;
    if (text === undefined) rmSync(join(editor.root, path), { recursive: true });
    else writeFiles(editor.root, { [path]: text });
    const changes = [{ uri: editor.uriOf(path), type }];
    return editor.server.connection.sendNotification("workspace/didChangeWatchedFiles", { changes });
  }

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
