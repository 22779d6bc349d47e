import { existsSync, statSync } from "node:fs";
import { opendir } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import type { FileSystem } from "../lsp/workspace/fileSystem";
import type { DirectoryEntry } from "../../protocol/files";

/** For a `.gitignore` or a project file. */
export const MAX_SETTINGS_BYTES = 5_000_000;

/** The nearest folder, from `folder` up, that holds a `.git`. */
export function gitRoot(folder: string): string | undefined {
  const path = resolve(folder);
  if (existsSync(join(path, ".git"))) return path;
  return dirname(path) === path ? undefined : gitRoot(dirname(path));
}

/** The disk as the language server reads it: a large folder arrives in parts, between which keystrokes are served. */
export const disk: FileSystem = {
  async readDirectory({ fsPath }) {
    const entries: DirectoryEntry[] = [];
    for await (const entry of await opendir(fsPath, { bufferSize: 1024 }))
      entries.push({ name: entry.name, kind: entry.isDirectory() ? "folder" : entry.isFile() ? "file" : "link" });
    return entries;
  },
  async readFile({ fsPath }) {
    return existsSync(fsPath) ? (await import("./textFile")).readTextFile(fsPath, MAX_SETTINGS_BYTES).text : null;
  },
  exists: ({ fsPath }) => existsSync(fsPath),
  stamp({ fsPath }) {
    try {
      const { ino, ctimeMs, mtimeMs } = statSync(fsPath);
      return `${ino} ${ctimeMs} ${mtimeMs}`;
    } catch {
      return "";
    }
  },
};
