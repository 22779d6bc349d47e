import { Disposable, RelativePattern, Uri, window, workspace } from "vscode";
import type { AuditInputs } from "../../../../server/src/protocol/audit";
import type { CurrentAudit } from "../currentAudit";
import { dependsOnPresence, wasRead } from "../relevance";

/** Writes come in bursts, and one audit serves a whole burst. */
const SETTLE_MS = 500;
/** An app may write its database all day. While that changes no result, each pause is twice the last, up to this. */
const LONGEST_PAUSE_MS = 30_000;
/** After this long without a write, the next one is news again. */
const QUIET_MS = 5_000;
/** The editor takes a moment to set a watcher up, and does not say when it has. */
const SET_UP_MS = 3_000;
/** No file changes when a run is missed, and a crontab has no file that its user may watch. */
const CLOCK_MS = 15 * 60_000;
/** Coming back to the window repeats an audit that is older than this. */
const FRESH_MS = 60_000;

/** Audits now, whenever a file that the last audit depended on changes, and by the clock. */
export class InputWatcher implements Disposable {
  private readonly watchers = new Map<string, Disposable>();
  private readonly subscriptions: Disposable;
  /** Kept through a failed audit, so that the write that mends it is seen. */
  private inputs: AuditInputs | undefined;
  private content = "";
  private auditedAt = 0;
  private pauseMs = SETTLE_MS;
  private readonly timers: Partial<Record<"write" | "setUp" | "clock", NodeJS.Timeout>> = {};

  constructor(private readonly current: CurrentAudit) {
    this.subscriptions = Disposable.from(
      current.onDidChange(() => this.follow()),
      window.onDidChangeWindowState(({ focused }) => {
        if (focused && Date.now() - this.auditedAt > FRESH_MS) current.repeat();
      }),
    );
    void current.refresh();
  }

  dispose(): void {
    for (const timer of Object.values(this.timers)) clearTimeout(timer);
    Disposable.from(this.subscriptions, ...this.watchers.values()).dispose();
  }

  private follow(): void {
    const { audit, content } = this.current;
    if (content !== this.content) this.pauseMs = SETTLE_MS;
    this.content = content;
    this.inputs = audit?.inputs ?? this.inputs;
    this.auditedAt = Date.now();

    const wanted = new Map(this.inputs?.watch.map((place) => [JSON.stringify(place), place]));
    for (const [key, watcher] of this.watchers) {
      if (wanted.has(key)) continue;
      watcher.dispose();
      this.watchers.delete(key);
    }
    const added = [...wanted].filter(([key]) => !this.watchers.has(key));
    for (const [key, place] of added) this.watchers.set(key, this.watch(place));

    clearTimeout(this.timers.clock);
    this.timers.clock = setTimeout(() => this.current.repeat(), CLOCK_MS);
    // One more audit sees what was written before the new watchers were ready.
    if (added.length > 0) {
      clearTimeout(this.timers.setUp);
      this.timers.setUp = setTimeout(() => this.current.repeat(), SET_UP_MS);
    }
  }

  private watch({ folder, recursive }: AuditInputs["watch"][number]): Disposable {
    const watcher = workspace.createFileSystemWatcher(new RelativePattern(Uri.file(folder), recursive ? "**" : "*"));
    const auditIf = (matters: typeof wasRead) => (uri: Uri) => {
      if (this.inputs && matters(this.inputs, uri)) this.auditSoon();
    };
    watcher.onDidChange(auditIf(wasRead));
    watcher.onDidCreate(auditIf(dependsOnPresence));
    watcher.onDidDelete(auditIf(dependsOnPresence));
    return watcher;
  }

  private auditSoon(): void {
    if (this.timers.write) return;
    if (Date.now() - this.auditedAt > QUIET_MS) this.pauseMs = SETTLE_MS;
    this.timers.write = setTimeout(() => {
      this.timers.write = undefined;
      this.pauseMs = Math.min(2 * this.pauseMs, LONGEST_PAUSE_MS);
      this.current.repeat();
    }, this.pauseMs);
  }
}
