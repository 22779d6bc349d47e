// Drives language servers over stdio and times a keystroke to the diagnostics that it causes, waits included.
import { buildSync } from "esbuild";
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { createMessageConnection } from "vscode-languageserver/node";
import { folderWith } from "../test/support/scratch";
import { asList, asWorkflow, projectGraph, prose } from "./lists";
import { median, medianOf, ms, printTable, timed, times } from "./measure";

const root = join(__dirname, "..");
const workspace = folderWith();

// Bundled as ours is, so that it does not lose time on finding modules.
const emptyServer = join(folderWith(), "empty.cjs");
buildSync({
  entryPoints: [join(__dirname, "emptyServer.mjs")],
  outfile: emptyServer,
  bundle: true,
  minify: true,
  platform: "node",
});

const ours = {
  script: join(root, "dist/server.cjs"),
  file: "tasks.md",
  languageId: "markdown",
  write: asList,
  findsFaults: true,
};
const empty = { ...ours, script: emptyServer, findsFaults: false };
const peer = {
  script: join(root, "node_modules/@actions/languageserver/bin/actions-languageserver"),
  file: ".github/workflows/ci.yml",
  languageId: "yaml",
  write: asWorkflow,
  findsFaults: true,
};

/** Starts a server and opens a document. Resolves at its first diagnostics. */
async function open(server, text) {
  const child = spawn(process.execPath, [server.script, "--stdio"], { stdio: ["pipe", "pipe", "inherit"] });
  const connection = createMessageConnection(child.stdout, child.stdin);
  let resolve;
  const published = () => new Promise((next) => (resolve = next));
  connection.onNotification("textDocument/publishDiagnostics", ({ diagnostics }) => resolve(diagnostics));
  connection.onRequest(() => null);
  connection.listen();

  const uri = pathToFileURL(join(workspace, server.file)).href;
  const workspaceFolders = [{ uri: pathToFileURL(workspace).href, name: "bench" }];
  const capabilities = { textDocument: { publishDiagnostics: { relatedInformation: true } } };
  await connection.sendRequest("initialize", {
    processId: null,
    rootUri: null,
    workspaceFolders,
    capabilities,
    initializationOptions: {},
  });
  await connection.sendNotification("initialized", {});
  let version = 1;
  const first = published();
  await connection.sendNotification("textDocument/didOpen", {
    textDocument: { uri, languageId: server.languageId, version, text },
  });
  await first;

  // The keystroke breaks the last dependency, and the next one mends it.
  const offset = text.lastIndexOf("[task-") + 1;
  const before = text.slice(0, offset || text.length >> 1).split("\n");
  const start = { line: before.length - 1, character: before.at(-1).length };
  return {
    async keystroke() {
      const breaks = ++version % 2 === 0;
      const change = {
        range: { start, end: { ...start, character: start.character + (breaks ? 0 : 1) } },
        text: breaks ? "x" : "",
      };
      const next = published();
      await connection.sendNotification("textDocument/didChange", {
        textDocument: { uri, version },
        contentChanges: [change],
      });
      const found = (await next).some(({ message }) => message.includes("xtask-"));
      assert.equal(found, breaks && server.findsFaults && offset > 0, "the diagnostics are not those of the keystroke");
    },
    megabytes: () => Number(execFileSync("ps", ["-o", "rss=", "-p", String(child.pid)])) / 1024,
    close() {
      connection.dispose();
      child.kill();
    },
  };
}

async function keystrokeTime(server, text, runs) {
  const session = await open(server, text);
  for (let run = 0; run < runs / 2; run++) await session.keystroke();
  const time = await medianOf(runs, () => timed(session.keystroke));
  session.close();
  return time;
}

async function main() {
  const rows = [];
  for (const [count, runs] of [
    [20, 200],
    [200, 60],
    [1000, 20],
  ]) {
    const results = [];
    for (const server of [ours, peer, empty])
      results.push(await keystrokeTime(server, server.write(projectGraph(count)), runs));
    rows.push([`${count.toLocaleString("en-US")} tasks`, ...results.map(ms), times(results[1] / results[0])]);
  }
  rows.push([
    "1 MB of markdown, no list",
    ms(await keystrokeTime(ours, prose(1e6), 100)),
    "",
    ms(await keystrokeTime(empty, prose(1e6), 100)),
    "",
  ]);

  const starts = [[], [], []];
  for (let run = 0; run < 15; run++) {
    for (const [index, server] of [ours, peer, empty].entries()) {
      let session;
      starts[index].push(await timed(async () => (session = await open(server, server.write(projectGraph(20))))));
      session.close();
    }
  }
  const start = starts.map(median);
  rows.push(["start to first diagnostics, 20 tasks", ...start.map(ms), times(start[1] / start[0])]);
  printTable(["Keystroke to diagnostics", "OrchPlan", "Peer", "Empty server", "Peer ÷ OrchPlan"], rows);
  console.log(`Start: ${times(start[0] / start[2])} the empty server.\n`);

  const marks = [0, 1000, 2500, 5000, 7500, 10_000];
  const memory = [];
  for (const [name, server] of Object.entries({ OrchPlan: ours, "Empty server": empty })) {
    const session = await open(server, asList(projectGraph(200)));
    const row = [name];
    for (let edits = 0; edits <= marks.at(-1); edits++) {
      if (marks.includes(edits)) row.push(`${session.megabytes().toFixed(0)} MB`);
      await session.keystroke();
    }
    session.close();
    memory.push(row);
  }
  printTable(
    ["Resident memory at 200 tasks, after edits", ...marks.map((mark) => mark.toLocaleString("en-US"))],
    memory,
  );
}

main();
