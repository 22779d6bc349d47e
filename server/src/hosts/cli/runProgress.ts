// What `orchplan run` shows while it works, on standard error.
import { join } from "node:path";
import { createLogUpdate } from "log-update";
import { largest } from "../../base/collections";
import { formatUsage } from "../../base/text/amounts";
import { printable, shorten } from "../../base/text/words";
import type { RunNews, RunState } from "../../protocol/run";
import { activityText, conflictText, effortText, progressText } from "../../runner";
import { withPresentActivity } from "../runs";
import type { Run } from "../runs/openRun";
import { watchRuns } from "../runs/watch";
import { note } from "./output";
import { Answers } from "./runAnswers";

const REDRAW_MS = 500;

function clock(milliseconds: number): string {
  const seconds = Math.floor(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** Each piece of news is a line that stays. In a terminal, the tasks under way and a line for answers stand below. */
export class RunProgressView {
  private readonly began = Date.now();
  private readonly live = process.stderr.isTTY ? createLogUpdate(process.stderr, { showCursor: true }) : undefined;
  private readonly redrawing = this.live && setInterval(() => this.redraw(), REDRAW_MS);
  private readonly watcher: { dispose(): void } | undefined;
  private readonly answers: Answers | undefined;
  private state: RunState | undefined;

  /** `introduction` is said before the first task starts. */
  constructor(
    private readonly run: Run,
    private readonly introduction: string[],
    signal: AbortSignal,
  ) {
    const { checkout, file, list } = run;
    const target = { file: join(checkout, file), list };
    if (this.live && process.stdin.isTTY)
      this.answers = new Answers(
        target,
        signal,
        () => this.redraw(),
        (text) => this.say(text),
      );
    this.watcher =
      this.live &&
      watchRuns(checkout, (runs) => {
        this.state = runs.find((each) => each.file === target.file && each.list === list)?.state;
        if (this.state) this.answers?.follow(this.state);
      });
  }

  show({ kind, text }: RunNews): void {
    if (kind === "started") this.say(...this.introduction.splice(0));
    if (kind !== "runnerEnded") this.say(`[${clock(Date.now() - this.began)}] ${text.replaceAll("\n", "\n  | ")}`);
  }

  async close(): Promise<void> {
    clearInterval(this.redrawing);
    this.watcher?.dispose();
    this.state = undefined;
    await this.answers?.close();
    this.live?.clear();
  }

  private say(...lines: string[]): void {
    this.live?.clear();
    lines.forEach(note);
    this.redraw();
  }

  private redraw(): void {
    if (!this.live || !this.state) return;
    const state = withPresentActivity(this.run, this.state);
    const tasks = state.tasks.filter(({ phase, isByHand }) => phase && !isByHand);
    const efforts = tasks.map((task) => effortText(task, Date.now()));
    const [idWidth, effortWidth] = [
      largest(tasks.map(({ id }) => id.length)),
      largest(efforts.map(({ length }) => length)),
    ];
    const rows = tasks.map((task, index) => {
      const columns = [
        task.id.padEnd(idWidth),
        task.phase?.padEnd("preparing".length),
        efforts[index]?.padEnd(effortWidth),
      ];
      return `  ${[...columns, activityText(task) || task.reason].join("  ")}`;
    });
    const conflicts = state.conflicts.map((conflict) => conflictText(conflict, state.base));
    const total = `${progressText(state.progress, state.tasks)}${state.usage ? `, ${formatUsage(state.usage)}` : ""}`;
    const width = (process.stderr.columns || 80) - 1;
    const shown = [...rows, ...conflicts, total].map((row) => shorten(printable(row), width));
    this.live([...shown, ...(this.answers?.rows().map(printable) ?? [])].join("\n"));
  }
}
