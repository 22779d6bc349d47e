import { spawn } from "node:child_process";
import { createMessageConnection } from "vscode-languageserver/node";
import { executable } from "./cli";

/** What a full-featured editor announces. */
export const richClient = {
  workspace: { workspaceEdit: { documentChanges: true } },
  textDocument: {
    publishDiagnostics: { relatedInformation: true, codeDescriptionSupport: true },
    codeAction: {
      codeActionLiteralSupport: { codeActionKind: { valueSet: [] } },
      isPreferredSupport: true,
      disabledSupport: true,
    },
    completion: { completionItem: { snippetSupport: true, insertTextModeSupport: { valueSet: [1, 2] } } },
    hover: { contentFormat: ["markdown", "plaintext"] },
    definition: { linkSupport: true },
    rename: { prepareSupport: true },
    documentSymbol: { hierarchicalDocumentSymbolSupport: true },
    semanticTokens: {
      tokenTypes: ["keyword", "property", "function", "enumMember", "string", "number"],
      tokenModifiers: ["declaration"],
    },
  },
  experimental: {
    orchplan: { commands: ["orchplan.preview", "orchplan.continueAt", "editor.action.triggerSuggest"], lists: true },
  },
};

/**
 * The built server, in a process of its own, over the real protocol. `params` add to those of `initialize`.
 * `answers` holds a function for each request that the server may make; all that it makes are kept in `asked`.
 */
export async function startServer(params = {}, spawnOptions = {}, answers = {}) {
  const child = spawn(process.execPath, [executable, "lsp", "--stdio"], {
    stdio: ["pipe", "pipe", "inherit"],
    ...spawnOptions,
  });
  const connection = createMessageConnection(child.stdout, child.stdin);
  const published = [];
  const waiting = new Set();
  const versions = new Map();
  connection.onNotification("textDocument/publishDiagnostics", (message) => {
    published.push(message);
    for (const waiter of waiting) waiter(message);
  });
  const notified = new Map();
  connection.onNotification((method, parameters) => void notified.set(method, parameters));
  const asked = [];
  connection.onRequest((method, parameters) => {
    asked.push({ method, parameters });
    return answers[method]?.(parameters) ?? null;
  });
  connection.listen();
  const initialized = await connection.sendRequest("initialize", {
    processId: process.pid,
    rootUri: null,
    capabilities: richClient,
    ...params,
  });
  await connection.sendNotification("initialized", {});

  /** The next diagnostics that are published for `uri` and pass `test`. */
  const nextDiagnostics = (uri, test: (message) => boolean = () => true) =>
    new Promise((resolve) => {
      const waiter = (message) => {
        if (message.uri !== uri || !test(message)) return;
        waiting.delete(waiter);
        resolve(message.diagnostics);
      };
      waiting.add(waiter);
    });

  return {
    connection,
    initialized,
    published,
    asked,
    /** The latest notification of each other kind. */
    notified,
    nextDiagnostics,
    request: (method, parameters) => connection.sendRequest(method, parameters),
    /** Opens a document, or replaces its text, and gives the diagnostics of that version. */
    write(uri, text, languageId = "markdown") {
      const version = (versions.get(uri) ?? 0) + 1;
      versions.set(uri, version);
      const diagnostics = nextDiagnostics(uri, (message) => message.version === version);
      if (version === 1)
        connection.sendNotification("textDocument/didOpen", { textDocument: { uri, languageId, version, text } });
      else
        connection.sendNotification("textDocument/didChange", {
          textDocument: { uri, version },
          contentChanges: [{ text }],
        });
      return diagnostics;
    },
    close(uri) {
      versions.delete(uri);
      return connection.sendNotification("textDocument/didClose", { textDocument: { uri } });
    },
    async stop() {
      const exited = new Promise((resolve) => child.once("exit", resolve));
      await connection.sendRequest("shutdown");
      await connection.sendNotification("exit");
      const status = await exited;
      connection.dispose();
      return status;
    },
  };
}
