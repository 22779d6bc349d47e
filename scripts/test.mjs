// Installs, builds and runs every test, or those in the files and folders given. Flags go to Mocha as --name=value.
import { dirname, join } from "node:path";
import { node, root } from "./project.mjs";
import { testsAndFlags } from "./testFiles.mjs";

const isReal = process.argv[2] === "--real";
const { files, flags, isWholeSuite } = testsAndFlags(process.argv.slice(isReal ? 3 : 2), [
  isReal ? "test/real" : "test",
]);

// These import `vscode`, so one test runs them all inside the editor and reports for them.
const inEditor = files.filter((file) => dirname(file) === join(root, "test", "editor"));
const outside = files.filter((file) => !inEditor.includes(file));
if (inEditor.length > 0) outside.push(join(root, "test/support/editor/suite.ts"));
process.env.ORCHPLAN_EDITOR_TESTS = JSON.stringify(inEditor);

node("scripts/build.mjs");
if (isWholeSuite && !isReal) {
  // The large downloads, so that they count against no test's time limit.
  (await import("./programs.mjs")).program("chromium");
  await (await import("./editor/choose.mjs")).chooseEditor();
}
node("node_modules/mocha/bin/mocha.js", "--reporter=test/support/reporter.cjs", ...flags, ...outside);
