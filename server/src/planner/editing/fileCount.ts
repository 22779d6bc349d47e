import { expand } from "brace-expansion";
import picomatch from "picomatch/posix";
import { limits } from "../limits";
import { isGlob, literalPart } from "../schedule/paths";

export interface FileCount {
  readonly files: number;
  /** Otherwise counting was stopped. */
  readonly isExact: boolean;
}

export interface FolderReader {
  /** As `ProjectFiles.list`. */
  read(folder: string): Promise<readonly string[]>;
  /** Lets other work have a turn, and says whether to go on. */
  pause(): Promise<boolean>;
}

const FOLDERS_AT_ONCE = 32;
const NAMES_PER_TURN = 5_000;

/** Matching can take time that grows with the power of the number of wildcards in one name. */
const MOST_WILDCARDS = 4;

/** Counts the files, not ignored by git, that a scope entry names or holds. */
export async function countFiles(entry: string, reader: FolderReader): Promise<FileCount> {
  const path = entry.replace(/^\/|^\.$/, "");
  const base = literalPart(path);
  const isMatch = matcherOf(path);
  if (!isMatch) return { files: 0, isExact: false };
  const parent = base.slice(0, Math.max(base.lastIndexOf("/"), 0));
  if (path === base && (await reader.read(parent)).includes(base.slice(base.lastIndexOf("/") + 1)))
    return { files: 1, isExact: true };

  let files = 0;
  let seen = 0;
  const folders = [base];
  while (folders.length > 0) {
    const batch = folders.splice(-FOLDERS_AT_ONCE);
    for (const { folder, names } of await Promise.all(
      batch.map(async (folder) => ({ folder, names: await reader.read(folder) })),
    )) {
      for (const name of names) {
        const file = folder ? `${folder}/${name}` : name;
        if (name.endsWith("/")) folders.push(file.slice(0, -1));
        else if (isMatch(file)) files++;
        if (++seen % NAMES_PER_TURN === 0 && !(await reader.pause())) return { files, isExact: false };
      }
    }
    if (folders.length > 0 && !(await reader.pause())) return { files, isExact: false };
  }
  return { files, isExact: true };
}

function matcherOf(path: string): ((file: string) => boolean) | undefined {
  if (!isGlob(path)) return () => true;
  const globs = expand(path, { max: limits.braceExpansions }).filter(Boolean);
  const isCostly = (glob: string): boolean => /[*+]\(/.test(glob) || (glob.match(/\*+/g) ?? []).length > MOST_WILDCARDS;
  if (globs.some(isCostly)) return undefined;
  // A folder that matches holds its files, as a literal one does. With a final wildcard, only `**` goes deeper.
  const patterns = globs.flatMap((glob) => (/(^|\/)\*+$/.test(glob) ? glob : [glob, `${glob}/**`]));
  return picomatch(patterns, { dot: true });
}
