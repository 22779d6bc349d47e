import { Emitter } from "vscode-languageserver";
import type { FollowedRun } from "../../../protocol/editorRuns";
import { worktreeOf } from "../../git/repository";
import type { StartWatcher, WatchedRun } from "../../runs/watch";
import { planKeyIn } from "./planKey";
import { watchingInProcess } from "./watchInProcess";

interface Repository {
  runs: readonly FollowedRun[];
  watcher?: { dispose(): void };
}

/** The runs of some repositories, kept up to date with one watcher for each. */
export class FollowedRuns {
  /** By their common git folder. */
  private readonly repositories = new Map<string, Repository>();
  private readonly changed = new Emitter<undefined>();
  readonly onChanged = this.changed.event;
  private readonly startWatcher: StartWatcher;

  constructor(private readonly logError: (error: unknown) => void) {
    this.startWatcher = watchingInProcess(logError);
  }

  get all(): FollowedRun[] {
    return [...this.repositories.values()].flatMap(({ runs }) => runs);
  }

  /** From now on, follows the repositories that hold these paths and no others. */
  follow(paths: readonly string[]): void {
    const wanted = new Map(paths.flatMap((path) => worktreeOf(path) ?? []).map((each) => [each.commonFolder, each]));
    for (const [commonFolder, { runs, watcher }] of this.repositories) {
      if (wanted.has(commonFolder)) continue;
      watcher?.dispose();
      this.repositories.delete(commonFolder);
      if (runs.length > 0) this.changed.fire(undefined);
    }
    for (const [commonFolder, { top }] of wanted)
      if (!this.repositories.has(commonFolder)) this.watch(commonFolder, top).catch(this.logError);
  }

  private async watch(commonFolder: string, top: string): Promise<void> {
    const repository: Repository = { runs: [] };
    this.repositories.set(commonFolder, repository);
    const { watchRuns } = await import("../../runs/watch");
    if (this.repositories.get(commonFolder) !== repository) return;
    const onChange = (watched: readonly WatchedRun[]): void => {
      if (watched.length + repository.runs.length === 0) return;
      repository.runs = watched.flatMap((now) => {
        if (!now.place) return [];
        const { folder, checkout, root, file } = now.place;
        const state = stateToShow(
          now,
          repository.runs.find((run) => run.folder === folder),
        );
        return state ? { planKey: planKeyIn(commonFolder, file), folder, checkout, root, state } : [];
      });
      this.changed.fire(undefined);
    };
    repository.watcher = watchRuns(top, onChange, this.startWatcher);
  }
}

/** A plan that is saved half typed cannot be read, but its run goes on. The last state then stays, with the reason. */
const stateToShow = ({ state, refusal }: WatchedRun, before: FollowedRun | undefined) =>
  state ?? (before && { ...before.state, warnings: [`This may be out of date: ${refusal ?? ""}`] });
