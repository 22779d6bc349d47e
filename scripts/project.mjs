import { spawnSync } from "node:child_process";
import { existsSync, lstatSync, readFileSync } from "node:fs";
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

/** Installs the locked packages, unless they are there or `node_modules` is a link to another checkout's. */
export function installPackages() {
  if (lstatSync(join(root, "node_modules"), { throwIfNoEntry: false })?.isSymbolicLink()) return;
  const present = packagesIn(join(root, "node_modules/.package-lock.json"));
  const missing = Object.entries(packagesIn(join(root, "package-lock.json"))).some(
    ([folder, { version, optional }]) => folder !== "" && !optional && present[folder]?.version !== version,
  );
  // These override what an npm command that called us has left in the environment.
  const here = ["--global=false", `--prefix=${root}`, "--include=dev", "--dry-run=false"];
  if (missing) run(...npmCommand("ci", ...here, "--ignore-scripts", "--no-audit", "--no-fund"));
}

const packagesIn = (lockFile) => (existsSync(lockFile) ? JSON.parse(readFileSync(lockFile, "utf8")).packages : {});
