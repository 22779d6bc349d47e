// The journals and logs of runs that have ended, from which they can still be reported.
import { existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { Refusal } from "../../base/refusal";
import { planFolderOf } from "../../planner";
import { pathFrom, realPathOf } from "../git/repository";
import { requireWorktree, type Run, type RunTarget } from "./openRun";
import { endedFoldersOf, endedRuns, historyOf, JOURNAL_FILE, type StoredRun, VERSION_FILE } from "./store";

const MOST_ENDED_RUNS = 20;

const remove = (path: string): void => rmSync(path, { recursive: true, force: true, maxRetries: 5 });

/** Ends a run. A journal that cannot be read is not kept. */
export function moveToHistory({ folder, commonFolder }: Run, journal: Buffer | undefined): void {
  if (journal) {
    const kept = join(historyOf(commonFolder), `${new Date().toISOString().replace(/\D/g, "")}-${basename(folder)}`);
    mkdirSync(kept, { recursive: true });
    writeFileSync(join(kept, JOURNAL_FILE), journal);
    if (existsSync(join(folder, "logs"))) renameSync(join(folder, "logs"), join(kept, "logs"));
  }
  remove(join(folder, VERSION_FILE));
  remove(folder);
  endedFoldersOf(commonFolder).slice(MOST_ENDED_RUNS).forEach(remove);
}

/** The last run of the target that has ended. Its task file may be gone. */
export function lastEndedRun({ file, list, cwd = "." }: RunTarget): StoredRun & { commonFolder: string } {
  const path = file === undefined ? undefined : join(realPathOf(dirname(resolve(cwd, file))), basename(file));
  const { top, commonFolder } = requireWorktree(path === undefined ? cwd : dirname(path));
  const names = path === undefined ? undefined : [path, planFolderOf(path) ?? path].map((each) => pathFrom(top, each));
  for (const { folder, journal } of endedRuns(commonFolder))
    if ((names?.includes(journal.file) ?? true) && (list ?? journal.list) === journal.list)
      return { folder, journal, commonFolder };
  throw new Refusal(`This repository has had no run${file === undefined ? "" : ` of ${file}`}.`);
}
