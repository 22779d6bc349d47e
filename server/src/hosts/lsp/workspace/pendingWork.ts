/** Work in the background that is worth a short wait. Slow work holds up only those who ask early. */
export class PendingWork {
  /** True when all the work is done, or false when `patience` milliseconds have passed since it began. */
  cleared = Promise.resolve(true);
  private pending = 0;
  private finish: (() => void) | undefined;

  constructor(
    readonly patience: number,
    private readonly onIdle: () => void,
  ) {}

  add(work: Promise<unknown>): void {
    if (this.pending++ === 0) {
      this.cleared = new Promise((resolve) => {
        const timer = setTimeout(resolve, this.patience, false);
        this.finish = () => {
          clearTimeout(timer);
          resolve(true);
        };
      });
    }
    // Failed work must not count as done: whoever waited would ask again at once, for ever.
    void work.then(() => {
      if (--this.pending > 0) return;
      this.finish?.();
      this.cleared = Promise.resolve(true);
      this.onIdle();
    });
  }
}
