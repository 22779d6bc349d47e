// Takes away the worktrees that have served.
import { Refusal } from "../../../base/refusal";
import { holderOf, isSameHolder, type Mandate, type TaskEntry, worktreesToTidy } from "../../../runner";
import { removeQueueCheckout, removeWork, withLock } from "../../git";
import type { RunCall } from "../call";

export class Tidier {
  private readonly began = new Date().toISOString();
  /** Each is tried once in a call. What stays is told, and left to `end`. */
  private readonly tried = new Set<string>();
  /** A call that is no runner tidies only after the tasks that it was given. */
  private readonly own: ReadonlySet<string> | undefined;

  constructor(
    private readonly call: RunCall,
    { holder, runner }: Mandate,
  ) {
    const held = [...call.journal.tasks.values()].filter((entry) => isSameHolder(holderOf(entry), holder));
    this.own = runner ? undefined : new Set(held.map(({ key }) => key));
  }

  begin(isEnding = false): Promise<void>[] {
    const entries = worktreesToTidy(this.call.journal, this.began, isEnding);
    return entries
      .filter(({ key }) => !this.tried.has(key) && (this.own?.has(key) ?? true))
      .map(({ key }) => this.removeInTurn(key));
  }

  async atEnd(): Promise<void> {
    await Promise.all(this.begin(true));
    const { journal, states } = this.call.situation;
    const isInUse = journal.queue.trial ?? [...journal.tasks.values()].find(holderOf);
    if (!isInUse && states.plan.tasks.every(({ done }) => done)) await removeQueueCheckout(this.call.site);
  }

  /** A runner and a `finish` may both find the same worktree. */
  private removeInTurn(key: string): Promise<void> {
    const { call } = this;
    this.tried.add(key);
    return withLock(call.run.commonFolder, "tidying", async () => {
      const entry = worktreesToTidy(call.journal, this.began, true).find((each) => each.key === key);
      if (entry) await this.remove(entry);
    });
  }

  private async remove({ key, work, phase }: TaskEntry): Promise<void> {
    const { call } = this;
    if (!work) return;
    const done = phase.kind === "done" ? phase : undefined;
    const options = { task: call.viewOf(key), landed: done?.sealed, keep: done?.keepsWorktree };
    const { kept, notes } = await removeWork(call.site, work, options).catch((error: unknown) => {
      if (error instanceof Refusal) return { kept: { reason: error.message }, notes: [] };
      throw error;
    });
    await call.say(...notes, ...(kept ? [`The worktree ${work.worktree} or its branch stays. ${kept.reason}`] : []));
    if (!kept && !options.keep && !work.isClaimed) await call.record({ kind: "workRemoved", key });
  }
}
