import { existsSync, statSync } from "node:fs";
import { opendir } from "node:fs/promises";
import type { DirectoryEntry } from "../../protocol/files";
import { MAX_SETTINGS_BYTES } from "../node/disk";
import { settingsText } from "../node/diskFiles";
import { realPathsIn } from "../node/realPaths";
import { readTextFile } from "../node/textFile";
import type { FileSystem } from "./workspace/fileSystem";

/** The disk as the language server reads it: a large folder arrives in parts, between which keystrokes are served. */
export const diskFileSystem: FileSystem = {
  async readDirectory({ fsPath }) {
    const entries: DirectoryEntry[] = [];
    for await (const entry of await opendir(fsPath, { bufferSize: 1024 }))
      entries.push({ name: entry.name, kind: entry.isDirectory() ? "folder" : entry.isFile() ? "file" : "link" });
    return entries;
  },
  readFile: ({ fsPath }, maxBytes = MAX_SETTINGS_BYTES) =>
    new Promise((resolve) => resolve(existsSync(fsPath) ? readTextFile(fsPath, maxBytes).text : null)),
  textOf: ({ fsPath }) => settingsText(fsPath),
  exists: ({ fsPath }) => existsSync(fsPath),
  realPath: (root, path) => realPathsIn(root.fsPath)(path),
  stamp({ fsPath }) {
    try {
      const { ino, ctimeMs, mtimeMs } = statSync(fsPath);
      return `${ino} ${ctimeMs} ${mtimeMs}`;
    } catch {
      return "";
    }
  },
};
