// Runs the tests in test/editor inside a real VS Code, and reports each as a test of this Mocha run.
import { runTests } from "@vscode/test-electron";
import { build } from "esbuild";
import { Test } from "mocha";
import assert from "node:assert/strict";
import { readFileSync, rmSync } from "node:fs";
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

async function runOnDesktop(executable, sandbox, results) {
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
  return results();
}

async function runInCodeServer(executable, sandbox, results) {
  const { server, page, close } = await connect(executable, sandbox);
  try {
    await page.goto(server.address(sandbox.workspace, { extensionDevelopmentPath: root, extensionTestsPath }));
    return await eventually(results, TIME_LIMIT);
  } finally {
    await close();
  }
}

async function runSuite() {
  await compile(JSON.parse(process.env.ORCHPLAN_EDITOR_TESTS));
  const { desktop, codeServer } = await chooseEditor();
  const sandbox = createSandbox({ settings: { "orchplan.savedTasks.watch": false } });
  sandbox.env.ORCHPLAN_EDITOR_HOME = sandbox.home;
  const file = (sandbox.env.ORCHPLAN_EDITOR_RESULTS = join(sandbox.folder, "results.json"));
  const results = () => JSON.parse(readFileSync(file, "utf8"));
  try {
    return await (desktop ? runOnDesktop(desktop, sandbox, results) : runInCodeServer(codeServer, sandbox, results));
  } finally {
    sandbox.remove();
  }
}

describe("inside VS Code", function () {
  this.timeout(2 * TIME_LIMIT);
  let results;

  before(async () => {
    results = await runSuite();
    for (const { title, error } of results) {
      const replay = () => {
        if (error) throw Object.assign(new Error(), error);
      };
      this.addTest(new Test(title, replay));
    }
  });

  it("runs tests", () => assert.notEqual(results.length, 0));
});
