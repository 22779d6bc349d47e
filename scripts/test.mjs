// Installs, builds and runs every test, or those in the files and folders given. Flags go to Mocha as --name=value.
import { readdirSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { node, root } from "./project.mjs";

const args = process.argv.slice(2);
const flags = args.filter((arg) => arg.startsWith("-"));
const paths = args.filter((arg) => !arg.startsWith("-")).map((path) => resolve(path));

const testsIn = (path) =>
  statSync(path).isDirectory()
    ? readdirSync(path, { recursive: true })
        .filter((file) => file.endsWith(".test.ts"))
        .map((file) => join(path, file))
    : [path];
const files = (paths.length > 0 ? paths : [join(root, "test")]).flatMap(testsIn).sort();

// These import `vscode`, so one test runs them all inside the editor and reports for them.
const inEditor = files.filter((file) => dirname(file) === join(root, "test", "editor"));
const outside = files.filter((file) => !inEditor.includes(file));
if (inEditor.length > 0) outside.push(join(root, "test/support/editor/suite.ts"));
process.env.ORCHPLAN_EDITOR_TESTS = JSON.stringify(inEditor);

node("scripts/build.mjs");
if (paths.length === 0) {
  // The large downloads, so that they count against no test's time limit.
  (await import("./programs.mjs")).program("chromium");
  await (await import("./editor/choose.mjs")).chooseEditor();
}
node("node_modules/mocha/bin/mocha.js", "--reporter=test/support/reporter.cjs", ...flags, ...outside);
