import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";

/** For a `.gitignore` or a project file. */
export const MAX_SETTINGS_BYTES = 5_000_000;

/** The nearest folder, from `folder` up, that holds a `.git`. */
export function gitRoot(folder: string): string | undefined {
  const path = resolve(folder);
  if (existsSync(join(path, ".git"))) return path;
  return dirname(path) === path ? undefined : gitRoot(dirname(path));
}
