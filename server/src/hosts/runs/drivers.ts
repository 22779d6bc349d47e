import { setMaxListeners } from "node:events";
import { setTimeout as pause } from "node:timers/promises";
import { drive, type DriveOptions } from "./drive";
import type { TidyUp } from "./finish";
import type { Run } from "./openRun";
import type { Reservation } from "./prepare";

/** The tasks that one `run` is driving at the same time. */
export class Drivers {
  /** A defect in one task's driver must stop the other agents too, or nobody would be left to land them. */
  private readonly defect = new AbortController();
  private readonly active = new Map<string, Promise<void>>();
  private readonly untidy: TidyUp[] = [];
  private readonly tidying: Promise<void>[] = [];
  readonly stop: AbortSignal;

  constructor(
    private readonly run: Run,
    private readonly options: DriveOptions,
  ) {
    this.stop = AbortSignal.any([this.defect.signal, ...(options.signal ? [options.signal] : [])]);
    setMaxListeners(0, this.stop);
  }

  /** The keys of the tasks that are being driven now. */
  get keys(): Set<string> {
    return new Set(this.active.keys());
  }

  readonly fail = (error: unknown): void => this.defect.abort(error);

  launch(reservations: readonly Reservation[]): void {
    for (const reservation of reservations) {
      const { key } = reservation.task;
      const driven = drive(this.run, reservation, { ...this.options, signal: this.stop })
        .then((tidyUp) => {
          if (tidyUp) this.untidy.push(tidyUp);
        }, this.fail)
        .finally(() => this.active.delete(key));
      this.active.set(key, driven);
    }
    // Worktrees are made and removed one at a time, so the new ones go first.
    this.tidyUp();
  }

  async untilOneEnds(longestMs: number): Promise<void> {
    const waiting = new AbortController();
    const signal = AbortSignal.any([waiting.signal, this.stop]);
    await Promise.race([...this.active.values(), pause(longestMs, undefined, { signal }).catch(() => undefined)]);
    waiting.abort();
  }

  /** It throws the first defect, once all have ended. */
  async untilAllEnd(): Promise<void> {
    await Promise.all(this.active.values());
    this.tidyUp();
    await Promise.all(this.tidying);
    this.defect.signal.throwIfAborted();
  }

  private tidyUp(): void {
    const warn = (warnings: string[]): void =>
      warnings.forEach((text) => this.options.onEvent?.({ kind: "note", text }));
    this.tidying.push(...this.untidy.splice(0).map((tidyUp) => tidyUp().then(warn, this.fail)));
  }
}
