import { appendTo } from "../../base/collections";

/** All that the engine may know about a project. Paths are relative to its root and use `/`. */
export interface ProjectFiles {
  /** Whether a file or folder is there, ignored by git or not. */
  exists(path: string): boolean;
  /** The names in a folder (`""` is the root), without those that git ignores. A folder's name ends in `/`. */
  list(folder: string): readonly string[];
  /** The text of a file of settings, such as `tsconfig.json`. Nothing if it cannot be read at once. */
  readonly textOf?: (path: string) => string | undefined;
  /** Where a relative or absolute path leads once links are followed, from the root. Nothing if that is outside the project. */
  readonly realPath?: (path: string) => string | undefined;
}

/** Enough to tell what a written path means. */
export type ProjectPaths = Pick<ProjectFiles, "exists" | "realPath">;

export const noFiles: ProjectFiles = { exists: () => false, list: () => [] };

/** A project made of the given file paths. */
export function filesInMemory(paths: Iterable<string>): ProjectFiles {
  const known = new Set<string>();
  const folders = new Map<string, string[]>();
  for (const path of paths) {
    let folder = "";
    for (const name of path.match(/[^/]+\/?/g) ?? []) {
      const entry = (folder ? `${folder}/${name}` : name).replace(/\/$/, "");
      if (!known.has(entry)) appendTo(folders, folder, name);
      known.add(entry);
      folder = entry;
    }
  }
  return { exists: (path) => known.has(path), list: (folder) => folders.get(folder) ?? [] };
}

/** Every file under `folder`, those nearest to it first. */
export function* filesUnder(files: ProjectFiles, folder = ""): Generator<string> {
  const folders = [folder];
  for (const current of folders) {
    for (const name of files.list(current)) {
      const path = current ? `${current}/${name}` : name;
      if (name.endsWith("/")) folders.push(path.slice(0, -1));
      else yield path;
    }
  }
}
