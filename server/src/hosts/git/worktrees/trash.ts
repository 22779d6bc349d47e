// Deleting a large worktree takes seconds, or minutes with its packages. Nothing needs to wait for that.
import { spawn } from "node:child_process";
import { mkdirSync, readdirSync, renameSync } from "node:fs";
import { rm } from "node:fs/promises";
import { basename, join } from "node:path";
import { programPath } from "../../node/programPath";

const ABANDONED_AFTER_MS = 3_600_000;

/** Takes a folder away in one step. It stays if that cannot be done, as from another disk. */
export function moveToTrash(commonFolder: string, folder: string): void {
  const trash = join(commonFolder, "orchplan", "trash");
  const name = `${Date.now()}-${basename(folder)}`;
  try {
    mkdirSync(trash, { recursive: true });
    renameSync(folder, join(trash, name));
  } catch {
    return;
  }
  const abandoned = readdirSync(trash).filter((each) => Date.now() - Number.parseInt(each) > ABANDONED_AFTER_MS);
  deleteInBackground([name, ...abandoned].map((each) => join(trash, each)));
}

/** What this fails to delete is tried again as abandoned. */
function deleteInBackground(paths: readonly string[]): void {
  const remover = process.platform === "win32" ? undefined : programPath("rm");
  if (remover === undefined) {
    for (const path of paths) rm(path, { recursive: true, force: true, maxRetries: 5 }).catch(() => undefined);
    return;
  }
  spawn(remover, ["-rf", "--", ...paths], { cwd: "/", detached: true, stdio: "ignore" })
    .on("error", () => undefined)
    .unref();
}
