import { type Dirent, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { IgnoreRules, type ProjectFiles } from "../../planner";
import { MAX_SETTINGS_BYTES } from "./disk";
import { realPathsIn } from "./realPaths";
import { decode, readTextFile } from "./textFile";

export { gitRoot } from "./disk";

interface Folder {
  readonly rules: IgnoreRules;
  readonly names: readonly string[];
}

/** The files under `root`, each folder read once and only when asked for. Like git, it follows no link to a folder. */
export function diskFiles(root: string): ProjectFiles {
  const folders = new Map<string, Folder>();
  const read = (path: string): Folder => {
    const known = folders.get(path);
    if (known) return known;
    const entries = attempt<Dirent[]>(() => readdirSync(join(root, path), { withFileTypes: true })) ?? [];
    const hasGitignore = entries.some((entry) => entry.name === ".gitignore" && entry.isFile());
    const gitignore = hasGitignore
      ? attempt(() => decode(readFileSync(join(root, path, ".gitignore"))).text)
      : undefined;
    const outer = path ? read(path.slice(0, Math.max(path.lastIndexOf("/"), 0))).rules : IgnoreRules.none;
    const rules = outer.within(path, gitignore);
    const names = entries
      .map((entry) => entry.name + (entry.isDirectory() ? "/" : ""))
      .filter((name) => !rules.ignores(path, name));
    const folder = { rules, names: names.sort() };
    folders.set(path, folder);
    return folder;
  };
  return {
    exists: (path) => existsSync(join(root, path)),
    list: (folder) => read(folder).names,
    textOf: (path) => settingsText(join(root, path)),
    realPath: realPathsIn(root),
  };
}

/** Nothing for a file that cannot be read. */
export const settingsText = (path: string): string | undefined =>
  attempt(() => readTextFile(path, MAX_SETTINGS_BYTES).text);

/** A folder that cannot be read is, for hints about paths, an empty one. */
function attempt<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
