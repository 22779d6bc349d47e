import { appendTo } from "../../base/collections";
import { memoized, remember } from "../../base/memo";
import { Refusal } from "../../base/refusal";
import { attempt, isFile, isFolder } from "../files";
import { LIMITS } from "../limits";
import type { Machine } from "../machine";
import { type FrontMatter, frontMatterOf } from "../reading/frontMatter";
import { readRecord, type SavedRecord, UnreadableRecord } from "../reading/record";
import type { Skill } from "./agent";

export const SKILL_FILE = "SKILL.md";

export interface Listing {
  readonly files: readonly string[];
  readonly evidenceLimits: readonly string[];
}

/** The markdown files under `root`, through links but not hidden folders. Each real folder is entered once. */
export const markdownUnder = memoized((machine: Machine, root: string, depth: number, only?: string): Listing => {
  const files: string[] = [];
  const seen = new Set([machine.realPath(root)]);
  const queue = [{ folder: root, real: machine.realPath(root), level: 0 }];
  for (const { folder, real, level } of queue) {
    for (const { name, kind } of machine.list(folder)) {
      const path = machine.path.join(folder, name);
      if (name.startsWith(".")) continue;
      if (only ? name === only && kind === "file" : name.endsWith(".md") && isFile(machine, path)) files.push(path);
      else if (level < depth && (kind === "folder" || (kind === "link" && isFolder(machine, path)))) {
        const inner = kind === "link" ? machine.realPath(path) : machine.path.join(real, name);
        if (seen.size < seen.add(inner).size) queue.push({ folder: path, real: inner, level: level + 1 });
      }
    }
    if (queue.length <= LIMITS.skillFolders) continue;
    return {
      files,
      evidenceLimits: [`${root} has more than ${LIMITS.skillFolders} folders; the rest were not searched.`],
    };
  }
  return { files, evidenceLimits: [] };
});

type SkillFile = Pick<Skill, "path" | "source" | "fault" | "tooLarge"> & { readonly front?: FrontMatter };

export const readSkillFile = memoized((machine: Machine, file: string): SkillFile => {
  const path = machine.realPath(file);
  if ((machine.stat(path)?.size ?? 0) > LIMITS.textBytes) return { path, tooLarge: true };
  const source = attempt(() => machine.read(path, LIMITS.textBytes));
  return source instanceof Refusal
    ? { path, fault: source.message }
    : { path, source, front: frontMatterOf(source.text) };
});

export const folderNameOf = (machine: Machine, file: string): string =>
  machine.path.basename(machine.path.dirname(file));

/** Finds skills by name, and failing that by the part after a plugin's prefix. */
export function indexByName(skills: readonly Skill[], fold = (name: string) => name): (name: string) => Skill[] {
  const exact = new Map<string, Skill[]>();
  const unprefixed = new Map<string, Skill[]>();
  for (const skill of skills) {
    appendTo(exact, fold(skill.name), skill);
    if (skill.name.includes(":")) remember(unprefixed, fold(skill.name.replace(/.*:/, "")), () => [skill]);
  }
  return (name) => exact.get(fold(name)) ?? unprefixed.get(fold(name)) ?? [];
}

/** One skill reached by two routes is one skill. */
export function distinct(skills: readonly Skill[]): Skill[] {
  const seen = new Set<string>();
  return skills.filter(({ path }) => seen.size < seen.add(path).size);
}

export interface Settings {
  /** Those of the files that exist and parse, in the order given. */
  readonly records: readonly SavedRecord[];
  readonly evidenceLimits: readonly string[];
}

export function settingsReader(
  parse: Parameters<typeof readRecord>[2],
): (machine: Machine, files: readonly string[]) => Settings {
  const read = memoized((machine: Machine, file: string) =>
    machine.stat(file) ? [readRecord(machine, file, parse)] : [],
  );
  return (machine, files) => {
    const results = [...new Set(files)].flatMap((file) => read(machine, file));
    return {
      records: results.filter((result): result is SavedRecord => !(result instanceof UnreadableRecord)),
      evidenceLimits: results
        .filter((result) => result instanceof UnreadableRecord)
        .map(({ origin, message }) => `The settings in ${origin.source.file} were not seen: ${message}.`),
    };
  };
}
