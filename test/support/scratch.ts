import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

const folders = [];
process.on("exit", () => folders.forEach((folder) => rmSync(folder, { recursive: true, force: true, maxRetries: 10 })));

export function writeFiles(folder: string, files: Record<string, string | Uint8Array>) {
  mkdirSync(folder, { recursive: true });
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
}

/** A scratch folder that holds `files`, from path to content. It goes when the tests end. */
export function folderWith(files = {}) {
  const folder = realpathSync.native(mkdtempSync(join(tmpdir(), "orchplan-")));
  folders.push(folder);
  writeFiles(folder, files);
  return folder;
}
