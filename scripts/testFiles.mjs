import { readdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { root } from "./project.mjs";

const realTests = join(root, "test", "real");

const testsIn = (path) =>
  statSync(path).isDirectory()
    ? readdirSync(path, { recursive: true })
        .filter((file) => file.endsWith(".test.ts"))
        .map((file) => join(path, file))
    : [path];

/** Splits a test command's arguments into Mocha's flags and test files, which are those in `defaults` if none is named. */
export function testsAndFlags(args, defaults) {
  const flags = args.filter((arg) => arg.startsWith("-"));
  const named = args.filter((arg) => !arg.startsWith("-")).map((path) => resolve(path));
  const paths = named.length > 0 ? named : defaults.map((path) => join(root, path));
  // Real programs take long to install, so their tests run only when a path in their own folder asks for them.
  const isAskedFor = (file, path) => path.startsWith(realTests) || !file.startsWith(realTests);
  const files = paths.flatMap((path) => testsIn(path).filter((file) => isAskedFor(file, path)));
  return { flags, files: files.sort() };
}
