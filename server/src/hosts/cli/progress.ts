const INTERVAL_MS = 100;

/** A counter on one line of a terminal. It shows only once the work has taken long enough to notice. */
export class Progress {
  private done = 0;
  private shownAt = Date.now();
  private visible = false;

  constructor(private readonly total: number) {}

  step(): void {
    this.done++;
    if (!process.stderr.isTTY || Date.now() - this.shownAt < INTERVAL_MS) return;
    this.shownAt = Date.now();
    this.visible = true;
    process.stderr.write(`Checking ${this.done} of ${this.total} files\r`);
  }

  end(): void {
    if (this.visible) process.stderr.clearLine(0);
  }
}
