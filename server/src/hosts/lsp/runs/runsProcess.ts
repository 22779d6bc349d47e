// The entry of the process that watches runs for the language server.
import { constants, getPriority, setPriority } from "node:os";
import { RunWatcher, type WatchedRun } from "../../runs/runWatcher";
import type { WatchOrder, WatchReport } from "./watchInProcess";

// Its git processes inherit this, and so give way to typing too.
setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));

const watchers = new Map<number, RunWatcher>();

/** The board reads the activity by itself. Without it, most looks find nothing to report. */
const withoutActivity = (run: WatchedRun | undefined): WatchedRun | undefined =>
  run?.state
    ? { ...run, state: { ...run.state, tasks: run.state.tasks.map((task) => ({ ...task, activity: undefined })) } }
    : run;

process.on("message", ({ number, run }: WatchOrder) => {
  watchers.get(number)?.dispose();
  watchers.delete(number);
  if (!run) return;
  let lastSent: string | undefined;
  const send = (seen: WatchedRun | undefined): void => {
    const report: WatchReport = { number, run: withoutActivity(seen) };
    const json = JSON.stringify(report);
    // The callback takes the error of a server that has gone.
    if (json !== lastSent) process.send?.(report, undefined, undefined, () => undefined);
    lastSent = json;
  };
  watchers.set(number, new RunWatcher(run.commonFolder, run.folder, send));
});

process.on("disconnect", () => process.exit());
