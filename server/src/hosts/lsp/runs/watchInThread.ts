import { MessageChannel, type MessagePort, Worker } from "node:worker_threads";
import { once } from "../../../base/memo";
import type { StartWatcher } from "../../runs/watch";

/** The thread reports on the run through `port`, until that is closed. */
export interface WatchOrder {
  readonly commonFolder: string;
  readonly folder: string;
  readonly port: MessagePort;
}

/**
 * Node blocks a thread while it starts a process, and a look at ten busy worktrees starts dozens. So all runs are
 * watched in one other thread, which the first of them starts.
 */
export function watchingInThread(logError: (error: unknown) => void): StartWatcher {
  const thread = once(() => new Worker(new URL("./runsThread.mjs", import.meta.url)).on("error", logError));
  return (commonFolder, folder, listener) => {
    const { port1: reports, port2: port } = new MessageChannel();
    reports.on("message", listener);
    thread().postMessage({ commonFolder, folder, port } satisfies WatchOrder, [port]);
    return { dispose: () => reports.close() };
  };
}
