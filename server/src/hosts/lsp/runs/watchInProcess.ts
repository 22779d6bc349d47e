import { type ChildProcess, fork } from "node:child_process";
import { tmpdir } from "node:os";
import { fileURLToPath } from "node:url";
import type { StartWatcher, WatchedRun } from "../../runs/watch";

const RESTART_MS = 5_000;

/** Without a run, it ends the watch of that number. */
export interface WatchOrder {
  readonly number: number;
  readonly run?: { readonly commonFolder: string; readonly folder: string };
}

export interface WatchReport {
  readonly number: number;
  readonly run?: WatchedRun | undefined;
}

/**
 * A look at ten busy worktrees starts dozens of processes, and each start stalls every thread of its parent. So all runs
 * are watched by one other process, which lives for as long as there is a run.
 */
export function watchingInProcess(logError: (error: unknown) => void): StartWatcher {
  const watches = new Map<number, { order: WatchOrder; listener: (run: WatchedRun | undefined) => void }>();
  let child: ChildProcess | undefined;
  let count = 0;

  function start(): void {
    if (child || watches.size === 0) return;
    const entry = fileURLToPath(new URL("./runsProcess.mjs", import.meta.url));
    // Standard output may be the server's line to the editor, and its folder a worktree that is to be removed.
    const started = fork(entry, { cwd: tmpdir(), execArgv: [], stdio: ["ignore", "ignore", "inherit", "ipc"] });
    child = started;
    started.on("message", ({ number, run }: WatchReport) => watches.get(number)?.listener(run));
    started.on("error", logError);
    started.on("disconnect", () => {
      if (child !== started) return;
      child = undefined;
      logError(new Error("The process that watches runs has ended, and is started again."));
      setTimeout(start, RESTART_MS).unref();
    });
    for (const { order } of watches.values()) started.send(order);
  }

  function stop(number: number): void {
    watches.delete(number);
    const running = child;
    if (watches.size > 0) return void running?.send({ number } satisfies WatchOrder);
    child = undefined;
    running?.disconnect();
  }

  return (commonFolder, folder, listener) => {
    const order: WatchOrder = { number: ++count, run: { commonFolder, folder } };
    watches.set(order.number, { order, listener });
    child?.send(order);
    start();
    return { dispose: () => stop(order.number) };
  };
}
