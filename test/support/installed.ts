import { execFileSync, execSync } from "node:child_process";
import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { cached } from "../../scripts/programs.mjs";
import { npmCommand, root } from "../../scripts/project.mjs";
import { tarballFile } from "./packages";
import { folderWith } from "./scratch";

const npm = (cwd, ...args) => execFileSync(...npmCommand(...args), { cwd, encoding: "utf8", stdio: "pipe" });
const git = (cwd, ...args) => execFileSync("git", args, { cwd, encoding: "utf8", stdio: "pipe" });

/**
 * The `node_modules` that holds a package of one exact version, such as `backlog.md@1.2.3`. Its programs are in `.bin`.
 * It is installed into the cache once. `runsScripts` is for a package that does not work without its install scripts.
 */
export function npmPackage(spec: string, { runsScripts = false, env = process.env } = {}) {
  if (!/.@\d+\.\d+\.\d+/.test(spec)) throw new Error(`${spec} names no exact version, so its cache would go stale.`);
  const folder = cached(spec.replace("/", "+"), (prefix) => {
    const flags = [`--prefix=${prefix}`, `--ignore-scripts=${!runsScripts}`, "--no-audit", "--no-fund"];
    execFileSync(...npmCommand("install", ...flags, spec), { env, stdio: "pipe" });
  });
  return join(folder, "node_modules");
}

/** An otherwise empty project in which npm has installed `source`. */
export function projectWith(source: string) {
  const project = folderWith({ "package.json": "{}" });
  npm(project, "install", "--prefer-offline", "--no-audit", "--no-fund", source);
  return project;
}

let packed: string | undefined;

/** One project for all tests, with the result of `npm pack` installed. */
export const projectWithPackage = () => (packed ??= projectWith(tarballFile()));

/** A repository of the working tree, so that uncommitted changes are tested too. */
export function snapshotRepository() {
  const repository = folderWith();
  const files = git(root, "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0");
  for (const file of files.filter((file) => file && existsSync(join(root, file)))) {
    cpSync(join(root, file), join(repository, file));
  }
  git(repository, "init");
  git(repository, "add", ".");
  const identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"];
  git(repository, ...identity, "commit", "--no-verify", "--message=Snapshot");
  return repository;
}

const LIST = `Use $select:
1. One
   - id: a
   - scope: [a.ts]
2. Two
   - id: b
   - depends_on: [a]
   - scope: [b.ts]
`;

/** The waves of a list of two tasks, as the command line installed in `project` plans it. */
export function wavesPlannedIn(project) {
  const command = `${join("node_modules", ".bin", "orchplan")} plan - --format json`;
  return JSON.parse(execSync(command, { cwd: project, input: LIST, stdio: "pipe" })).waves.map(({ tasks }) => tasks);
}
