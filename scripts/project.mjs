import { spawnSync } from "node:child_process";
import { lstatSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const root = resolve(fileURLToPath(import.meta.url), "../..");

/** Runs a program in the project folder. If it fails, this process ends with the same status. */
export function run(program, args, options = {}) {
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: "inherit", ...options });
  if (error) throw error;
  if (status !== 0) process.exit(status ?? 1);
}

export const node = (...args) => run(process.execPath, args);

/** How to call npm without a shell, which Windows would need for npm.cmd. */
export function npmCommand(...args) {
  const windowsCli = join(dirname(process.execPath), "node_modules/npm/bin/npm-cli.js");
  return process.platform === "win32" ? [process.execPath, [windowsCli, ...args]] : ["npm", args];
}

/** Installs the locked packages, unless they are current or `node_modules` is a link to somebody else's. */
export function installPackages() {
  const stat = (path) => lstatSync(join(root, path), { throwIfNoEntry: false });
  if (stat("node_modules")?.isSymbolicLink()) return;
  if (stat("node_modules/.package-lock.json")?.mtimeMs >= stat("package-lock.json").mtimeMs) return;
  run(...npmCommand("ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"));
}
