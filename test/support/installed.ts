import { execFileSync } from "node:child_process";
import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { npmCommand, root } from "../../scripts/project.mjs";
import { folderWith } from "./scratch";

const npm = (cwd, ...args) => execFileSync(...npmCommand(...args), { cwd, encoding: "utf8", stdio: "pipe" });
const git = (cwd, ...args) => execFileSync("git", args, { cwd, encoding: "utf8", stdio: "pipe" });

/** An otherwise empty project in which npm has installed `source`. */
export function projectWith(source: string) {
  const project = folderWith({ "package.json": "{}" });
  npm(project, "install", "--prefer-offline", "--no-audit", "--no-fund", source);
  return project;
}

let packed: string | undefined;

/** One project for all tests, with the result of `npm pack` installed. */
export function projectWithPackage() {
  if (packed) return packed;
  const folder = folderWith();
  const tarball = npm(root, "pack", "--silent", "--pack-destination", folder).trim().split("\n").at(-1);
  return (packed = projectWith(join(folder, tarball)));
}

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
