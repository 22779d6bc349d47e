import { existsSync, readdirSync, statSync } from "node:fs";
import { limits, type PlanWorkspace } from "../../planner";
import { readTextFile, type TextFile } from "./textFile";

/** A character takes up to three bytes; the engine holds the exact limit. */
export const MAX_DOCUMENT_BYTES = 3 * limits.characters;

export const readDocument = (path: string): TextFile => readTextFile(path, MAX_DOCUMENT_BYTES);

export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

export const diskWorkspace: PlanWorkspace = {
  read: (path) => (existsSync(path) ? readDocument(path).text : undefined),
  list(folder) {
    try {
      return readdirSync(folder, { withFileTypes: true }).map((entry) => entry.name + (entry.isDirectory() ? "/" : ""));
    } catch {
      return [];
    }
  },
};
