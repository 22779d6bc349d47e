import { type URI, Utils } from "vscode-uri";
import { IgnoreRules } from "../../../planner";
import type { DirectoryEntry } from "../../../protocol/files";
import type { FileSystem } from "./fileSystem";

export const GITIGNORE = ".gitignore";

/** How many names are matched against `.gitignore` before waiting messages get a turn. */
const NAMES_PER_TURN = 1_000;

/** Sorting cannot be done in turns, and the order of so many names is of no use to anyone. */
const MOST_SORTED = 20_000;

/** One folder as it was at one moment. */
export interface Listing {
  /** As `ProjectFiles.list` gives them. */
  readonly names: readonly string[];
  /** Every entry, ignored or not. */
  readonly kinds: ReadonlyMap<string, DirectoryEntry["kind"]>;
  /** The spellings by which a disk that ignores case could know the entries that are not already so spelt. */
  readonly folded: ReadonlySet<string>;
  readonly gitignore: string | undefined;
  readonly rules: IgnoreRules;
  /** False once the disk has changed. Without a disk only file events can tell. */
  isCurrent(): boolean;
}

export const fold = (name: string): string => name.toLowerCase().normalize("NFC");

/** Reads the folder at `path` under `root`. One that cannot be read is, for hints about paths, an empty one. */
export async function readListing(
  fileSystem: FileSystem,
  root: URI,
  path: string,
  outer: IgnoreRules | undefined,
  nextTurn: () => Promise<void>,
): Promise<Listing> {
  const uri = Utils.joinPath(root, path);
  const stamped = (file: URI): (() => boolean) => {
    const stamp = fileSystem.stamp?.(file);
    return () => fileSystem.stamp?.(file) === stamp;
  };
  const checks = [stamped(uri)];
  const entries = (await fileSystem.readDirectory(uri).catch(() => null)) ?? [];
  let gitignore: string | undefined;
  if (entries.some(({ name, kind }) => name === GITIGNORE && kind === "file")) {
    const file = Utils.joinPath(uri, GITIGNORE);
    checks.push(stamped(file));
    gitignore = (await fileSystem.readFile(file).catch(() => null)) ?? undefined;
  }
  const rules = (outer ?? IgnoreRules.none).within(path, gitignore);

  const names: string[] = [];
  const kinds = new Map<string, DirectoryEntry["kind"]>();
  const folded = new Set<string>();
  for (const { name, kind } of entries) {
    kinds.set(name, kind);
    if (fold(name) !== name) folded.add(fold(name));
    const listed = kind === "folder" ? `${name}/` : name;
    if (!rules.ignores(path, listed)) names.push(listed);
    if (kinds.size % NAMES_PER_TURN === 0) await nextTurn();
  }
  if (names.length <= MOST_SORTED) names.sort();
  return { names, kinds, folded, gitignore, rules, isCurrent: () => checks.every((check) => check()) };
}
