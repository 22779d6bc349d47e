// Which files and folders an audit depended on, so that an editor can audit again when one of them changes.
import { ancestors, isFolder, isInside } from "./files";
import type { Machine } from "./machine";

export interface AuditInputs {
  /** Folders that exist, and that together cover every path below. */
  readonly watch: readonly { readonly folder: string; readonly recursive: boolean }[];
  /** Files whose content was read. Any event on one of them outdates the audit. */
  readonly read: readonly string[];
  /** Paths that were only looked for. The audit is outdated when one of them is created or deleted. */
  readonly lookedFor: readonly string[];
  /** Folders that were listed. The audit is outdated when an entry of one of them is created or deleted. */
  readonly listed: readonly string[];
}

function foldersToWatch(machine: Machine, paths: readonly string[], listed: readonly string[]): AuditInputs["watch"] {
  const parents = new Set(listed.map((folder) => machine.path.dirname(folder)));
  // A folder of a thousand skills takes one recursive watcher, not a thousand plain ones.
  const trees = new Set(listed.filter((folder) => parents.has(folder)));
  const folders = new Set([...listed, ...paths.map((path) => machine.path.dirname(path))]);
  const isCovered = (folder: string) =>
    ancestors(machine, folder)
      .slice(1)
      .some((above) => trees.has(above));
  return [...folders]
    .filter((folder) => !isCovered(folder))
    .map((folder) => ({ folder, recursive: trees.has(folder) }));
}

/** A machine that notes what is read through it, and the list of all that so far. */
export function recordInputs(
  disk: Machine,
  workspaces: readonly string[],
): { machine: Machine; inputs: () => AuditInputs } {
  const [read, lookedFor, listed] = [new Set<string>(), new Set<string>(), new Set<string>()];
  const noted = (paths: Set<string>, path: string): string => {
    paths.add(path);
    return path;
  };
  const machine: Machine = {
    ...disk,
    stat: (path) => disk.stat(noted(lookedFor, path)),
    list: (folder) => disk.list(noted(listed, folder)),
    read: (file, maxBytes) => disk.read(noted(read, file), maxBytes),
    peek: (file, end) => disk.peek(noted(read, file), end),
    tables(database, names) {
      read.add(`${database}-wal`);
      return disk.tables(noted(read, database), names);
    },
  };

  /** Only a folder that exists can be watched, so a missing path is stood in for by the first missing part of it. */
  const watchable = (path: string): string =>
    ancestors(disk, path).find((part) => isFolder(disk, disk.path.dirname(part))) ?? path;

  // The search for programs and repositories looks all over the system, and that is not worth watching.
  const isUsers = (path: string): boolean =>
    [disk.home, ...workspaces].some((folder) => path !== folder && isInside(disk, path, folder));

  function inputs(): AuditInputs {
    const files = new Set([...read].flatMap((file) => [file, disk.realPath(file)]));
    const folders = [...listed].filter((folder) => isFolder(disk, folder));
    const sought = new Set([...lookedFor, ...listed].filter(isUsers).map(watchable));
    return {
      watch: foldersToWatch(disk, [...files, ...sought], folders),
      read: [...files],
      lookedFor: [...sought].filter((path) => !files.has(path)),
      listed: folders,
    };
  }
  return { machine, inputs };
}
