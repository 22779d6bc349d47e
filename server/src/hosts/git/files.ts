// Looks at, and copies, the files of a checkout. Paths count from its top.
import { constants, copyFileSync, lstatSync, mkdirSync, readdirSync, readlinkSync, rmSync, symlinkSync } from "node:fs";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { pathFrom } from "./repository";

const PACKAGE_FOLDERS =
  "node_modules|bower_components|\\.?venv|site-packages|vendor|Pods|\\.pnpm-store|\\.yarn|\\.bundle";
const CACHE_FOLDERS = "__pycache__|\\.[a-z]+_cache|\\.cache|\\.gradle|\\.tox|\\.turbo|\\.next|\\.terraform|target";
const IN_PACKAGES = new RegExp(`(^|/)(${PACKAGE_FOLDERS})/`);
const IN_CACHE = new RegExp(`(^|/)(${CACHE_FOLDERS})/`);

/** Both are for paths that git ignores. A folder ends in `/`. */
export const isInstalledPackage = (path: string): boolean => IN_PACKAGES.test(path);
export const isToolsOwn = (path: string): boolean => IN_PACKAGES.test(path) || IN_CACHE.test(path);

export function statsOf(path: string) {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch {
    // A folder on the way has become a file.
    return undefined;
  }
}

/** It changes when the file does, and is empty if there is none. */
export function stampOf(path: string): string {
  const stats = statsOf(path);
  return stats ? `${stats.size} ${stats.mtimeMs}` : "";
}

/** The path itself or, if it ends in `/`, the files and links below it. Repositories inside it are left out. */
export function* filesAt(
  top: string,
  path: string,
  enters: (folder: string) => boolean = () => true,
): Generator<string> {
  if (!path.endsWith("/")) {
    yield path;
    return;
  }
  if (!enters(path) || !statsOf(join(top, path))?.isDirectory() || statsOf(join(top, path, ".git"))) return;
  for (const entry of readdirSync(join(top, path), { withFileTypes: true })) {
    if (entry.isDirectory()) yield* filesAt(top, `${path}${entry.name}/`, enters);
    else if (entry.isFile() || entry.isSymbolicLink()) yield path + entry.name;
  }
}

/** Whether a folder on the way is a link, through which a write would leave the checkout. */
export const isBehindLink = (top: string, path: string): boolean =>
  foldersAbove(path).some((folder) => statsOf(join(top, folder.slice(0, -1)))?.isSymbolicLink());

/** Outermost first, each with its `/`. */
export const foldersAbove = (path: string): string[] =>
  [...path.matchAll(/\/(?!$)/g)].map(({ index }) => path.slice(0, index + 1));

export function removeFile(top: string, path: string): void {
  if (!isBehindLink(top, path)) rmSync(join(top, path), { force: true, recursive: true, maxRetries: 5 });
}

/** A link stays a link, and one that leads out of the checkout still leads to the same place. */
export function copyBetween(fromTop: string, toTop: string, path: string): void {
  if (isBehindLink(toTop, path)) return;
  const [source, target] = [join(fromTop, path), join(toTop, path)];
  mkdirSync(dirname(target), { recursive: true });
  rmSync(target, { force: true });
  if (!lstatSync(source).isSymbolicLink()) {
    copyFileSync(source, target, constants.COPYFILE_FICLONE);
    return;
  }
  const link = readlinkSync(source);
  const destination = resolve(dirname(source), link);
  const staysInside = !isAbsolute(link) && !pathFrom(fromTop, destination).startsWith("../");
  symlinkSync(staysInside ? link : destination, target);
}
