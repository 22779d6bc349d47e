import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { npmCommand, root } from "../../scripts/project.mjs";

const npm = (cwd, ...args) => execFileSync(...npmCommand(...args), { cwd, encoding: "utf8", stdio: "pipe" });

/** A folder outside the checkout that is removed when the tests end. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "orchplan-"));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** An otherwise empty project in which npm has installed `source`. */
export function projectWith(source: string) {
  const project = scratchFolder();
  writeFileSync(join(project, "package.json"), "{}");
  npm(project, "install", "--prefer-offline", "--no-audit", "--no-fund", source);
  return project;
}

let packed: string | undefined;

/** One project for all tests, with the result of `npm pack` installed. */
export function projectWithPackage() {
  if (packed) return packed;
  const folder = scratchFolder();
  const tarball = npm(root, "pack", "--silent", "--pack-destination", folder).trim().split("\n").at(-1);
  return (packed = projectWith(join(folder, tarball)));
}
