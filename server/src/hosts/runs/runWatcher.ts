// Keeps the state of one run up to date. Git is asked only after a write, and only about the worktree that was written to.
import { join, sep } from "node:path";
import Watchpack from "watchpack";
import { Refusal } from "../../base/refusal";
import { openWorkOf, holderOf, type JournalState } from "../../runner";
import type { RunState } from "../../protocol/run";
import { isFolder } from "../node/diskWorkspace";
import { fieldsOf, tryGit } from "../git/git";
import { worktreeAt } from "../git/repository";
import type { StatusCache } from "../git";
import { stateOf } from "./snapshot";
import { configPathsOf, type Run, runOf } from "./openRun";
import { isAlive } from "../node/processes";
import { JOURNAL_FILE, readJournal, VERSION_FILE } from "./store";

/** Writes come in bursts, and one look serves a whole burst. */
const SETTLE_MS = 150;
/** Under steady writes the pause is as long as the last look took, but the answer must still come within seconds. */
const LONGEST_PAUSE_MS = 1_000;
/** No file changes when a process is killed. */
const PROCESS_POLL_MS = 2_000;

export interface WatchedRun {
  /** The task file that counts, and its list from 1. Absent only if the run's record cannot be read. */
  readonly file?: string;
  readonly list?: number;
  readonly place?: Pick<Run, "folder" | "checkout" | "root" | "file">;
  /** Absent while the run cannot be read, as when its task file is broken. `refusal` then says why. */
  readonly state?: RunState;
  readonly refusal?: string;
}

export class RunWatcher {
  private readonly statuses: StatusCache = new Map();
  /** One for the run's own files, under "", and one for each worktree. */
  private readonly watchers = new Map<string, { paths: string; watcher: InstanceType<typeof Watchpack> }>();
  private timer: NodeJS.Timeout | undefined;
  private processPoll: NodeJS.Timeout | undefined;
  private isLooking = false;
  private isStale = false;
  private isDisposed = false;
  private hasFailed = false;
  private pauseMs = SETTLE_MS;

  constructor(
    private readonly commonFolder: string,
    private readonly folder: string,
    private readonly listener: (run: WatchedRun | undefined) => void,
  ) {
    void this.look();
  }

  dispose(): void {
    this.isDisposed = true;
    clearTimeout(this.timer);
    clearInterval(this.processPoll);
    for (const { watcher } of this.watchers.values()) watcher.close();
  }

  private readonly lookSoon = (): void => {
    if (this.isLooking) this.isStale = true;
    else if (!this.isDisposed) this.timer ??= setTimeout(() => void this.look(), this.pauseMs);
  };

  private async look(): Promise<void> {
    [this.timer, this.isLooking] = [undefined, true];
    const began = Date.now();
    let place: WatchedRun = {};
    let seen: WatchedRun | undefined;
    try {
      if (!this.watchers.has("")) this.watchPaths("", { files: [join(this.folder, VERSION_FILE)] });
      const journal = readJournal(this.folder);
      if (journal) {
        const run = runOf(this.commonFolder, { folder: this.folder, journal });
        const { folder, checkout, root, file, list } = run;
        place = { file: join(checkout, file), list, place: { folder, checkout, root, file } };
        await this.follow(run, journal);
        seen = { ...place, state: await stateOf(run, this.statuses) };
      }
    } catch (error) {
      // A defect must not end the editor's server, and the next write brings another try.
      seen = { ...place, refusal: error instanceof Refusal ? error.message : String(error) };
    }
    this.pauseMs = Math.min(Math.max(Date.now() - began, SETTLE_MS), LONGEST_PAUSE_MS);
    this.isLooking = false;
    // A look can meet a worktree that is just being removed, so only a second failure in a row is told.
    const isDoubtful = seen?.refusal !== undefined && !this.hasFailed;
    this.hasFailed = seen?.refusal !== undefined;
    if (!this.isDisposed && !isDoubtful) this.listener(seen);
    const looksAgain = isDoubtful || this.isStale;
    this.isStale = false;
    if (looksAgain) this.lookSoon();
  }

  private async follow(run: Run, journal: JournalState): Promise<void> {
    const plan = join(run.checkout, run.file);
    const refs = [join("refs", "heads", journal.base), "packed-refs", join("reftable", "tables.list")];
    const files = [
      join(this.folder, VERSION_FILE),
      join(this.folder, JOURNAL_FILE),
      ...refs.map((ref) => join(this.commonFolder, ref)),
      ...configPathsOf(run),
    ];
    this.watchPaths("", isFolder(plan) ? { files, directories: [plan] } : { files: [...files, plan] });

    const entries = [...journal.tasks.values()];
    const tops = entries.flatMap((entry) =>
      entry.phase.kind === "preparing" ? [] : (openWorkOf(entry)?.worktree ?? []),
    );
    for (const [top, { watcher }] of this.watchers) {
      if (top === "" || tops.includes(top)) continue;
      watcher.close();
      this.watchers.delete(top);
      this.statuses.delete(top);
    }
    await Promise.all(tops.filter((top) => !this.watchers.has(top)).map((top) => this.watchWorktree(top)));

    clearInterval(this.processPoll);
    const living = [journal.runner, ...entries.flatMap((entry) => [holderOf(entry), entry.command])].filter(isAlive);
    if (living.length > 0 && !this.isDisposed)
      this.processPoll = setInterval(() => {
        if (!living.every(isAlive)) this.lookSoon();
      }, PROCESS_POLL_MS);
  }

  private async watchWorktree(top: string): Promise<void> {
    const { output } = await tryGit(top, [
      "ls-files",
      "-z",
      "--others",
      "--ignored",
      "--exclude-standard",
      "--directory",
    ]);
    const ignored = new Set(fieldsOf(output).map((path) => join(top, path.replace(/\/$/, ""))));
    const { gitFolder } = worktreeAt(top) ?? {};
    const files = gitFolder
      ? ["HEAD", "index", "MERGE_HEAD", join("logs", "HEAD")].map((name) => join(gitFolder, name))
      : [];
    const isIgnored = (given: string): boolean => {
      const path = join(given);
      return (
        path.startsWith(top + sep) &&
        (ignored.has(path) || /[\\/](node_modules|\.git)([\\/]|$)/.test(path.slice(top.length)))
      );
    };
    this.watchPaths(top, { files, directories: [top] }, isIgnored);
  }

  private watchPaths(
    name: string,
    watched: { files: string[]; directories?: string[] },
    ignored?: (path: string) => boolean,
  ): void {
    const paths = JSON.stringify(watched);
    const known = this.watchers.get(name);
    if (this.isDisposed || known?.paths === paths) return;
    const onWrite = (): void => {
      this.statuses.delete(name);
      this.lookSoon();
    };
    const watcher = known?.watcher ?? new Watchpack({ ignored }).on("change", onWrite).on("remove", onWrite);
    // The first scan takes a while, and reports what was written since this time.
    watcher.watch({ ...watched, startTime: Date.now() });
    this.watchers.set(name, { paths, watcher });
  }
}
