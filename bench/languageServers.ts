// Drives language servers over stdio, as an editor does.
import { buildSync } from "esbuild";
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { createMessageConnection } from "vscode-languageserver/node";
import { folderWith } from "../test/support/scratch";
import { asList, asWorkflow } from "./lists";

const root = join(__dirname, "..");

// It is bundled as ours is, so that it loses no time on finding modules.
const emptyServer = join(folderWith(), "empty.cjs");
buildSync({
  entryPoints: [join(__dirname, "emptyServer.mjs")],
  outfile: emptyServer,
  bundle: true,
  minify: true,
  platform: "node",
});

export const ours = {
  script: join(root, "dist/server.cjs"),
  file: "tasks.md",
  languageId: "markdown",
  write: asList,
  findsFaults: true,
};
export const empty = { ...ours, script: emptyServer, findsFaults: false };
export const peer = {
  script: join(root, "node_modules/@actions/languageserver/bin/actions-languageserver"),
  file: ".github/workflows/ci.yml",
  languageId: "yaml",
  write: asWorkflow,
  findsFaults: true,
};

const emptyWorkspace = folderWith();

const TITLE_WORDS = "of the product";
const TYPED_WORDS = "and its settings page ";

function positionIn(text, offset) {
  const lines = text.slice(0, offset).split("\n");
  return { line: lines.length - 1, character: lines.at(-1).length };
}

/** Starts a server in a workspace folder. */
export async function start(server, workspace = emptyWorkspace, experimental = undefined) {
  // Node reads these certificates at every start, which would flatter the ratio to the empty server.
  const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };
  const child = spawn(process.execPath, [server.script, "--stdio"], { env, stdio: ["pipe", "pipe", "inherit"] });
  const connection = createMessageConnection(child.stdout, child.stdin);
  const waiting = new Map();
  const published = (uri, version) =>
    new Promise((resolve) => waiting.set(`${uri} ${version}`, resolve).set(uri, resolve));
  // The peer does not say which version its diagnostics are for.
  connection.onNotification("textDocument/publishDiagnostics", ({ uri, version, diagnostics }) =>
    waiting.get(version === undefined ? uri : `${uri} ${version}`)?.(diagnostics),
  );
  connection.onRequest(() => null);
  connection.listen();
  await connection.sendRequest("initialize", {
    processId: null,
    rootUri: null,
    workspaceFolders: [{ uri: pathToFileURL(workspace).href, name: "bench" }],
    capabilities: {
      textDocument: { publishDiagnostics: { relatedInformation: true } },
      workspace: { didChangeWatchedFiles: { dynamicRegistration: true } },
      experimental,
    },
    initializationOptions: {},
  });
  await connection.sendNotification("initialized", {});

  /** Resolves at the document's first diagnostics. */
  async function open(text, file = server.file) {
    const uri = pathToFileURL(join(workspace, file)).href;
    let version = 1;
    const first = published(uri, version);
    await connection.sendNotification("textDocument/didOpen", {
      textDocument: { uri, languageId: server.languageId, version, text },
    });
    const offset = text.lastIndexOf("[task-") + 1;
    const dependency = positionIn(text, offset || text.length >> 1);
    const title = positionIn(text, Math.max(text.indexOf(TITLE_WORDS, text.length >> 1), 0));

    /** Gives the diagnostics of the new version. */
    async function edit(start, deleted, typed) {
      const range = { start, end: { ...start, character: start.character + deleted } };
      const next = published(uri, ++version);
      await connection.sendNotification("textDocument/didChange", {
        textDocument: { uri, version },
        contentChanges: [{ range, text: typed }],
      });
      return next;
    }

    let isBroken = false;
    /** Breaks the last dependency, or mends it again, and waits for the diagnostics that show it. */
    async function keystroke() {
      isBroken = !isBroken;
      const diagnostics = await (isBroken ? edit(dependency, 0, "x") : edit(dependency, 1, ""));
      const found = diagnostics.some(({ message }) => message.includes("xtask-"));
      assert.equal(
        found,
        isBroken && server.findsFaults && offset > 0,
        "the diagnostics are not those of the keystroke",
      );
    }

    let typedCount = 0;
    /** Types the next letter into a title halfway down, so that no text comes twice and half of the tasks move. */
    function typeInTitle() {
      const letter = TYPED_WORDS[typedCount % TYPED_WORDS.length];
      return edit({ ...title, character: title.character + typedCount++ }, 0, letter);
    }
    return { diagnostics: await first, keystroke, typeInTitle };
  }

  return {
    open,
    pid: child.pid,
    megabytes: () => Number(execFileSync("ps", ["-o", "rss=", "-p", String(child.pid)])) / 1024,
    close() {
      connection.dispose();
      child.kill();
    },
  };
}
