import { unique } from "../../../base/collections";
import { normalizePath } from "../../schedule/paths";
import type { ProjectFiles } from "../../project/projectFiles";
import type { EntryAt } from "./entry";
import type { Completion } from "./item";

/** In a larger folder, only names that hold what is typed are offered. */
const MOST_NAMES = 500;
const MOST_EXTENSIONS = 3;

/** What is in the folder typed so far, and globs over it. */
export function pathCompletions(files: ProjectFiles, entry: EntryAt, isLock: boolean): Completion[] {
  const folder = entry.typed.slice(0, entry.typed.lastIndexOf("/") + 1);
  const begun = entry.typed.slice(folder.length).toLowerCase();
  const all = files.list(normalizePath(folder.replace(/^!/, "")).replace(/^\/|^\.$/, ""));
  const shown = all.length > MOST_NAMES ? firstHolding(all, begun) : all;
  const folders = shown.filter((name) => name.endsWith("/"));
  const plainFiles = shown.filter((name) => !name.endsWith("/"));

  // At the root a glob would lock the whole project.
  const extensions = unique(plainFiles.flatMap((name) => /(?<=.)\.\w+$/.exec(name)?.[0] ?? []));
  const hasGlobs = all.length > 0 && /[^!./]/.test(folder);
  const globs = hasGlobs ? ["**", ...extensions.slice(0, MOST_EXTENSIONS).map((extension) => `*${extension}`)] : [];
  const offer = (kind: "glob" | "folder" | "file", labels: readonly string[]): Completion[] =>
    labels
      .filter((label) => !entry.others.has(folder + label))
      .map((label) => ({
        kind,
        label,
        detail: label === "**" ? `everything in ${folder}` : undefined,
        continues: kind === "folder",
        ...entry.write(folder + label, kind === "folder"),
      }));
  const places = [...offer("folder", folders), ...offer("file", plainFiles)];
  const patterns = offer("glob", globs);
  return isLock ? [...patterns.slice(0, 1), ...places, ...patterns.slice(1)] : [...places, ...patterns];
}

function firstHolding(names: readonly string[], text: string): string[] {
  const found: string[] = [];
  for (const name of names) if (name.toLowerCase().includes(text) && found.push(name) === MOST_NAMES) break;
  return found.sort();
}
