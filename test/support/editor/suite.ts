// Runs the tests in test/editor inside a real VS Code, and reports each as a test of this Mocha run.
import { runTests } from "@vscode/test-electron";
import { build } from "esbuild";
import { Test } from "mocha";
import assert from "node:assert/strict";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { chooseEditor } from "../../../scripts/editor/choose.mjs";
import { root } from "../../../scripts/project.mjs";
import { eventually } from "../eventually";
import { connect } from "./launch";
import { createSandbox } from "./sandbox";

const TIME_LIMIT = 1_200_000;
const compiled = join(root, ".cache/editor-suite");
const extensionTestsPath = join(compiled, "host.js");

async function compile(files) {
  rmSync(compiled, { recursive: true, force: true });
  await build({
    entryPoints: [join(__dirname, "host.ts"), ...files].map((file) => ({ in: file, out: basename(file, ".ts") })),
    outdir: compiled,
    bundle: true,
    platform: "node",
    external: ["vscode", "mocha"],
  });
}

async function runOnDesktop(executable, sandbox) {
  await runTests({
    vscodeExecutablePath: executable,
    extensionDevelopmentPath: root,
    extensionTestsPath,
    // Names that the sandbox leaves out must be unset, because these are laid over this process's own.
    extensionTestsEnv: {
      ...Object.fromEntries(Object.keys(process.env).map((name) => [name, undefined])),
      ...sandbox.env,
    },
    launchArgs: [sandbox.workspace, ...sandbox.desktopFlags],
  });
}

async function runInCodeServer(executable, sandbox, assertEnded) {
  const { server, page, close } = await connect(executable, sandbox);
  try {
    await page.goto(server.address(sandbox.workspace, { extensionDevelopmentPath: root, extensionTestsPath }));
    await eventually(assertEnded, TIME_LIMIT);
  } finally {
    await close();
  }
}

/** The results of the tests that ended, and one more failure if the editor broke off or hung. */
async function runSuite() {
  await compile(JSON.parse(process.env.ORCHPLAN_EDITOR_TESTS));
  const { desktop, codeServer } = await chooseEditor();
  const sandbox = createSandbox({ settings: { "orchplan.savedTasks.watch": false } });
  sandbox.env.ORCHPLAN_EDITOR_HOME = sandbox.home;
  const file = (sandbox.env.ORCHPLAN_EDITOR_RESULTS = join(sandbox.folder, "results.jsonl"));
  writeFileSync(file, "");
  const entries = () =>
    readFileSync(file, "utf8")
      .split("\n")
      .slice(0, -1)
      .map((line) => JSON.parse(line));
  const assertEnded = () => assert.ok(entries().at(-1)?.isEnd, "The editor did not come to the end of its tests.");
  try {
    await (desktop ? runOnDesktop(desktop, sandbox) : runInCodeServer(codeServer, sandbox, assertEnded));
    assertEnded();
    return entries().slice(0, -1);
  } catch ({ message, stack }) {
    return [...entries(), { file: "host", title: "runs every test", milliseconds: 0, error: { message, stack } }];
  } finally {
    sandbox.remove();
  }
}

/** The reporter sees one file, and these are its parts. */
function printTimes(results) {
  for (const file of new Set(results.map((result) => result.file))) {
    const own = results.filter((result) => result.file === file);
    const seconds = own.reduce((sum, { milliseconds }) => sum + milliseconds / 1000, 0);
    console.log(`${seconds.toFixed(1).padStart(6)} s  test/editor/${file}.ts (${own.length}), inside VS Code`);
  }
}

describe("inside VS Code", function () {
  this.timeout(2 * TIME_LIMIT);
  let results;

  before(async () => {
    results = await runSuite();
    printTimes(results);
    for (const { title, error } of results) {
      const replay = () => {
        if (error) throw Object.assign(new Error(), error);
      };
      this.addTest(new Test(title, replay));
    }
  });

  it("runs tests", () => assert.notEqual(results.length, 0));
});
