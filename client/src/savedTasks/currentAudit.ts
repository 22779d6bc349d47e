import { type Disposable, EventEmitter } from "vscode";
import type { AuditRequests } from "../../../server/src/protocol/audit";
import { type Ask, reasonOf } from "./server";

export type Audit = AuditRequests["orchplan/auditSavedTasks"]["result"];

/** The one audit that the tree, the graph, Problems, the status bar and open prompts all show. */
export class CurrentAudit implements Disposable {
  private readonly changed = new EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private outcome: { readonly audit?: Audit; readonly failure?: string } | undefined;
  private latest: Promise<void> | undefined;
  private isQueued = false;

  constructor(private readonly ask: Ask) {}

  /** Undefined before the first audit, and when the last one failed: an older one would pass for the truth. */
  get audit(): Audit | undefined {
    return this.outcome?.audit;
  }

  get failure(): string | undefined {
    return this.outcome?.failure;
  }

  /** Equal for two audits that differ only in their time. */
  get content(): string {
    return this.failure ?? JSON.stringify({ ...this.audit?.report, scope: undefined });
  }

  /** Resolves with the end of an audit that began after this call. One runs at a time, and callers share the next. */
  refresh(): Promise<void> {
    if (this.latest && this.isQueued) return this.latest;
    this.isQueued = true;
    this.latest = (this.latest ?? Promise.resolve()).then(async () => {
      this.isQueued = false;
      this.outcome = await this.ask("orchplan/auditSavedTasks", {}).then(
        (audit) => ({ audit }),
        (error: unknown) => ({ failure: reasonOf(error) }),
      );
      this.changed.fire();
    });
    return this.latest;
  }

  /** Repeats the audit, but never makes the first: that takes the person's request, or their consent to a watch. */
  repeat(): void {
    if (this.latest) void this.refresh();
  }

  /** Makes the first audit, or waits for it. */
  async ready(): Promise<void> {
    if (!this.outcome) await (this.latest ?? this.refresh());
  }

  dispose(): void {
    this.changed.dispose();
  }
}
