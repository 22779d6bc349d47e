import type { TaskProgress } from "../../../server/src/protocol/preview";
import type { RunOverlay } from "../../../server/src/protocol/runBoard";
import type { PreviewHost } from "./ports";
import type { RunTarget } from "./runPort";

/** Keeps the webview supplied with the run of the list on show. */
export class RunPublisher {
  /** It stays the same object for as long as no task changes its state. */
  progress: readonly TaskProgress[] | undefined;
  private watching: { readonly key: string; dispose(): void } | undefined;
  private overlay: RunOverlay | undefined;

  constructor(
    private readonly host: PreviewHost,
    private readonly onProgress: () => void,
  ) {}

  /** The tasks that the run has taken up. */
  get begun(): readonly string[] {
    return this.overlay?.run?.tasks.flatMap(({ id, startedAt }) => (startedAt === undefined ? [] : id)) ?? [];
  }

  /** Does nothing if that list is watched already. */
  follow({ uri, list }: RunTarget): void {
    const key = `${uri}#${list}`;
    if (this.watching?.key === key) return;
    this.stop();
    let isWanted = true;
    const subscription = this.host.runs?.watch({ uri, list }, (overlay) => {
      if (!isWanted) return;
      this.overlay = overlay;
      this.resend();
      this.noteProgress(overlay);
    });
    const dispose = () => {
      isWanted = false;
      subscription?.dispose();
    };
    this.watching = { key, dispose };
  }

  /** A webview that was hidden has forgotten the run. */
  resend(): void {
    if (this.overlay) this.host.post({ type: "run", ...this.overlay });
  }

  stop(): void {
    this.watching?.dispose();
    this.watching = this.overlay = this.progress = undefined;
  }

  private noteProgress({ run }: RunOverlay): void {
    const workers = run?.hasRun ? run.tasks.filter(({ agent }) => agent === "worker") : undefined;
    const progress = workers?.map(({ id, state, worktree }) => ({ id, state, worktree }));
    if (JSON.stringify(progress) === JSON.stringify(this.progress)) return;
    this.progress = progress;
    this.onProgress();
  }
}
