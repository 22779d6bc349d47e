import { Refusal } from "../../base/refusal";
import { filesInMemory } from "../project/projectFiles";

/**
 * How a reader sees the files around a document: the other members of its plan, and what its tool keeps beside it.
 * Paths have the form of the document's own, and use `/`.
 */
export interface PlanWorkspace {
  /** The text of an open buffer, or else of the file. It may throw a refusal for a file that cannot be read. */
  read(path: string): string | undefined;
  /** The names in a folder, ignored by git or not. A folder's name ends in `/`. */
  list(folder: string): readonly string[];
}

export const noWorkspace: PlanWorkspace = { read: () => undefined, list: () => [] };

/** A workspace that holds the given texts, by path. */
export function workspaceInMemory(texts: ReadonlyMap<string, string>): PlanWorkspace {
  const files = filesInMemory(texts.keys());
  return { read: (path) => texts.get(path), list: (folder) => files.list(folder.replace(/^\/+/, "")) };
}

/** For side files, of which one that cannot be read is as good as none. */
export const withoutRefusals = (workspace: PlanWorkspace): PlanWorkspace => ({
  list: (folder) => workspace.list(folder),
  read(path) {
    try {
      return workspace.read(path);
    } catch (error) {
      if (error instanceof Refusal) return undefined;
      throw error;
    }
  },
});

export const portablePath = (path: string): string => path.replaceAll("\\", "/");

export const baseName = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

export const parentOf = (path: string): string => path.slice(0, Math.max(path.lastIndexOf("/"), 0));
