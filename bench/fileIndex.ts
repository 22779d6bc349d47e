// The language server in a project of 200,000 files: how long each answer takes, and what typing costs meanwhile.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { folderWith } from "../test/support/scratch";
import { list, task } from "../test/support/engine";
import { richClient, startServer } from "../test/support/lsp";
import { median, medianOf, ms, printTable, timed } from "./measure";

const FILES = 200_000;
const GITIGNORE = ["dist/", "coverage/", "*.log", "*.tmp", ".env*", "**/generated/"].join("\n");

const projects = {
  "20 files": { files: 20, folderOf: (index) => `src/package-${index}` },
  "200,000 files in 10,000 folders": {
    files: FILES,
    folderOf: (index) => `src/package-${index % 100}/part-${Math.floor(index / 2_000)}`,
  },
  "200,000 files in one folder": { files: FILES, folderOf: () => "src" },
};

function create({ files, folderOf }) {
  const root = folderWith({ ".gitignore": GITIGNORE, "components/index.ts": "" });
  const folders = Array.from({ length: files }, (_, index) => join(root, folderOf(index)));
  for (const folder of new Set(folders)) mkdirSync(folder, { recursive: true });
  folders.forEach((folder, index) => writeFileSync(join(folder, `file-${index}.ts`), ""));
  return root;
}

const tasks = Array.from({ length: 18 }, (_, index) => task(`n${index}`, `scope: src/package-${index}/new.ts`));
const textWith = (title) =>
  list(task("all", "scope: src/**/*.ts"), task("typo", "scope: comopnents"), ...tasks) + title;
const inScope = { line: 3, character: "  - scope: src/".length };

async function measure(root) {
  const uri = pathToFileURL(join(root, "tasks.md")).href;
  const capabilities = { ...richClient, workspace: { didChangeWatchedFiles: { dynamicRegistration: true } } };
  const server = await startServer({ capabilities, rootUri: pathToFileURL(root).href });
  const ask = (feature) => server.request(`textDocument/${feature}`, { textDocument: { uri }, position: inScope });
  let keystrokes = 0;
  const keystroke = () => timed(() => server.write(uri, textWith(`\n${++keystrokes}`)));

  const first = await keystroke();
  let isCounted = false;
  const meanwhile = [];
  // A hover is dropped when its own text changes, so the typing goes on in a second document.
  const typing = (async () => {
    while (!isCounted) {
      meanwhile.push(await timed(() => server.write(`${uri}.md`, textWith(`\n${++keystrokes}`))));
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
  })();
  const counting = await timed(async () => {
    while (!/Matches \d/.test((await ask("hover")).contents.value));
  });
  isCounted = true;
  await typing;

  const row = [
    ms(first),
    ms(await medianOf(200, keystroke)),
    ms(await medianOf(20, () => timed(() => ask("completion")))),
    ms(counting),
    ms(await medianOf(3, () => timed(() => ask("hover")))),
    `${ms(median(meanwhile))}, worst ${ms(Math.max(...meanwhile))}`,
  ];
  await server.stop();
  return row;
}

async function main() {
  const rows = [];
  for (const [name, project] of Object.entries(projects)) rows.push([name, ...(await measure(create(project)))]);
  printTable(
    [
      "Project",
      "First diagnostics",
      "Keystroke",
      "Path completion",
      "First count of all files",
      "Later count",
      "Keystroke during the first count",
    ],
    rows,
  );
}

void main();
