// The entry of the thread that watches runs for the language server.
import { parentPort } from "node:worker_threads";
import { RunWatcher } from "../../runs/runWatcher";
import type { WatchOrder } from "./watchInThread";

if (!parentPort) throw new Error("This module runs only as a worker thread.");

parentPort.on("message", ({ commonFolder, folder, port }: WatchOrder) => {
  const watcher = new RunWatcher(commonFolder, folder, (run) => port.postMessage(run));
  port.on("close", () => watcher.dispose());
});
