// What `orchplan run` shows while it works, on standard error.
import { join } from "node:path";
import { createLogUpdate } from "log-update";
import { largest } from "../../base/collections";
import { printable, shorten } from "../../base/text/words";
import { conflictText, finishText, progressText } from "../../runner";
import type { RunState } from "../../protocol/run";
import { type RunEvent, tailOf } from "../runs";
import type { Run } from "../runs/openRun";
import { watchRuns } from "../runs/watch";
import { note } from "./output";

const REDRAW_MS = 500;

function clock(milliseconds: number): string {
  const seconds = Math.floor(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** Each event is a line that stays. In a terminal, the tasks at work and their conflicts stand below those lines. */
export class RunProgressView {
  private readonly began = Date.now();
  private readonly active = new Map<string, { step: string; log: string; began: number }>();
  private readonly live = process.stderr.isTTY ? createLogUpdate(process.stderr, { showCursor: true }) : undefined;
  private readonly redrawing = this.live && setInterval(() => this.redraw(), REDRAW_MS);
  private readonly watcher: { dispose(): void } | undefined;
  private state: RunState | undefined;

  constructor({ checkout, file, list }: Run) {
    this.watcher =
      this.live &&
      watchRuns(checkout, (runs) => {
        this.state = runs.find((run) => run.file === join(checkout, file) && run.list === list)?.state;
      });
  }

  show(event: RunEvent): void {
    const lines = this.take(event);
    if (lines.length > 0) this.live?.clear();
    for (const line of lines) note(`[${clock(Date.now() - this.began)}] ${printable(line)}`);
    this.redraw();
  }

  close(): void {
    clearInterval(this.redrawing);
    this.watcher?.dispose();
    this.live?.clear();
  }

  /** Notes which tasks are at work, and gives the lines to print. */
  private take(event: RunEvent): string[] {
    if (event.kind === "note") return [event.text];
    const { id } = event;
    if (event.kind === "step") {
      const began = this.active.get(id)?.began;
      this.active.set(id, { step: event.step, log: event.log, began: began ?? Date.now() });
      return began === undefined ? [`${id} started.`] : [];
    }
    if (event.kind === "retry") return [`${id} goes back to its agent. ${event.failure.text}`];
    this.active.delete(id);
    return event.kind === "landed"
      ? [finishText(event.result), ...event.result.warnings]
      : [`${id} failed. ${event.failure.text}`];
  }

  private redraw(): void {
    if (!this.live) return;
    const { state } = this;
    const idWidth = largest([...this.active.keys()].map((id) => id.length));
    const rows = [...this.active].map(([id, { step, log, began }]) => {
      const lastLine =
        tailOf(log)
          .split("\n")
          .at(-1)
          ?.replace(/^\[[\dT:.Z-]+\] /, "") ?? "";
      return `  ${id.padEnd(idWidth)}  ${step.padEnd("preparing".length)} ${clock(Date.now() - began)}  ${lastLine}`;
    });
    const footer = state
      ? [...state.conflicts.map((conflict) => conflictText(conflict, state.base)), progressText(state.progress)]
      : [];
    const width = (process.stderr.columns || 80) - 1;
    this.live([...rows, ...footer].map((row) => shorten(printable(row), width)).join("\n"));
  }
}
