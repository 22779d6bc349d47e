// Follows the runs of one repository, whoever began them.
import { existsSync, type FSWatcher, watch } from "node:fs";
import { dirname } from "node:path";
import { worktreeOf } from "../git/repository";
import type { WatchedRun } from "./runWatcher";
import { runFoldersOf, runsFolderOf } from "./store";

export type { WatchedRun };

interface Watcher {
  dispose(): void;
}

/** Begins to watch the run that is kept in `folder`. `listener` gets nothing in place of a run that is gone. */
export type StartWatcher = (
  commonFolder: string,
  folder: string,
  listener: (run: WatchedRun | undefined) => void,
) => Watcher | Promise<Watcher>;

const inThisThread: StartWatcher = async (...args) => new (await import("./runWatcher")).RunWatcher(...args);

/**
 * Calls `listener` with every run of the repository that holds `path`, at once and after each change. While there is no
 * run, it holds one watch, starts no process and has not loaded the code that looks at runs.
 */
export function watchRuns(
  path: string,
  listener: (runs: readonly WatchedRun[]) => void,
  startWatcher = inThisThread,
): Watcher {
  const commonFolder = worktreeOf(path)?.commonFolder;
  let isDisposed = false;
  let watched: { folder: string; watcher: FSWatcher } | undefined;
  const watchers = new Map<string, Promise<Watcher>>();
  const reports = new Map<string, WatchedRun | undefined>();
  let lastReported: string | undefined;

  const report = (): void => {
    // A run that has yet to be read for the first time must not look like no run.
    if (isDisposed || reports.size < watchers.size) return;
    const runs = [...watchers.keys()].flatMap((folder) => reports.get(folder) ?? []);
    const json = JSON.stringify(runs);
    if (json !== lastReported) listener(runs);
    lastReported = json;
  };

  const forget = (folder: string): void => {
    void watchers.get(folder)?.then((watcher) => watcher.dispose());
    watchers.delete(folder);
    reports.delete(folder);
  };

  const rescan = (): void => {
    if (isDisposed) return;
    if (commonFolder === undefined) {
      report();
      return;
    }
    const runs = runsFolderOf(commonFolder);
    const nearest = (): string | undefined => [runs, dirname(runs), commonFolder].find((folder) => existsSync(folder));
    // The next folder down may be made before the watch on this one has begun.
    for (let folder = nearest(); folder !== watched?.folder; folder = nearest()) {
      watched?.watcher.close();
      watched =
        folder === undefined ? undefined : { folder, watcher: watch(folder, rescan).on("error", () => undefined) };
    }
    const folders = runFoldersOf(commonFolder);
    const gone = [...watchers.keys()].filter((folder) => !folders.includes(folder));
    gone.forEach(forget);
    for (const folder of folders.filter((each) => !watchers.has(each))) {
      const onChange = (run: WatchedRun | undefined): void => {
        if (watchers.get(folder) !== watcher) return;
        reports.set(folder, run);
        report();
      };
      const watcher = Promise.resolve(startWatcher(commonFolder, folder, onChange));
      watchers.set(folder, watcher);
    }
    if (gone.length > 0 || lastReported === undefined) report();
  };

  queueMicrotask(rescan);
  return {
    dispose() {
      isDisposed = true;
      watched?.watcher.close();
      [...watchers.keys()].forEach(forget);
    },
  };
}
