import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { npmCommand, root } from "../../scripts/project.mjs";
import { folderWith } from "./scratch";

const npm = (cwd, ...args) => execFileSync(...npmCommand(...args), { cwd, encoding: "utf8", stdio: "pipe" });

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
