// Does one job for the extension, which sends it as a message. The job goes on if the window is reloaded or closed.
import { once } from "node:events";
import { Refusal } from "../../base/refusal";
import type { JobMessage, JobRequest } from "../../protocol/runJobs";
import { interruption } from "../cli/runArguments";
import { jobs } from "./jobs";
import { equipIfTrial } from "./trial";

// It made the editor's executable act as Node. An agent or a check that starts Electron must not inherit it.
delete process.env.ELECTRON_RUN_AS_NODE;

/** The callback takes the error of a window that has gone. */
const send = (message: JobMessage): Promise<unknown> =>
  new Promise((resolve) => process.send?.(message, undefined, undefined, resolve));

const [{ name, params }] = (await once(process, "message")) as [JobRequest];
if ("target" in params) equipIfTrial(params.target.file);
const signal = interruption();
try {
  await send({ result: await jobs[name](params as never, signal) });
} catch (error) {
  const refusal = error instanceof Refusal ? error.message : `OrchPlan failed: ${String(error)}`;
  await send(signal.aborted ? { isCancelled: true } : { refusal });
}
if (process.connected) process.disconnect();
