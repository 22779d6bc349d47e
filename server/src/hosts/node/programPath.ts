import { delimiter, dirname, isAbsolute, relative } from "node:path";
import which from "which";

/**
 * Where a program is on the PATH. Windows and `which` would try the working directory first, and so run a project's own
 * `git.exe`. A relative entry of the PATH is left out for the same reason.
 */
export function programPath(name: string, searchPath = process.env.PATH ?? ""): string | undefined {
  const folders = searchPath
    .split(delimiter)
    .map((folder) => folder.replace(/^"(.*)"$/, "$1"))
    .filter((folder) => isAbsolute(folder));
  const found = which.sync(name, { path: folders.join(delimiter), all: true, nothrow: true }) ?? [];
  return found.find((path) => isAbsolute(path) && folders.some((folder) => relative(folder, dirname(path)) === ""));
}
