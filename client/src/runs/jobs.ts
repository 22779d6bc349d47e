import { fork } from "node:child_process";
import { homedir } from "node:os";
import type { ExtensionContext } from "vscode";
import { Refusal } from "../../../server/src/base/refusal";
import type { JobMessage, JobName, JobRequest, RunJobs } from "../../../server/src/protocol/runJobs";
import { requireTrust } from "./availability";

/** The person stopped the job, and needs no message about that. */
export class Cancelled extends Error {}

export type DoJob = <Name extends JobName>(
  name: Name,
  params: RunJobs[Name]["params"],
) => Promise<RunJobs[Name]["result"]>;

/** Each job gets a detached process on the editor's own Node, so a reload cuts short neither an agent nor a landing. */
export const jobsOf =
  (context: ExtensionContext): DoJob =>
  (name, params) =>
    new Promise((resolve, reject) => {
      requireTrust();
      const child = fork(context.asAbsolutePath("dist/runJob.mjs"), {
        // The window's own folder may be a worktree that the job removes.
        cwd: homedir(),
        env: { ...process.env, ELECTRON_RUN_AS_NODE: "1" },
        execArgv: [],
        detached: true,
        stdio: ["ignore", "ignore", "ignore", "ipc"],
      });
      child.on("message", (message: JobMessage<typeof name>) => {
        if ("isCancelled" in message) reject(new Cancelled());
        else if ("refusal" in message) reject(new Refusal(message.refusal));
        else resolve(message.result);
      });
      child.on("error", reject);
      child.on("disconnect", () => reject(new Refusal("OrchPlan's process ended early. The work stays; try again.")));
      child.send({ name, params } satisfies JobRequest);
    });
