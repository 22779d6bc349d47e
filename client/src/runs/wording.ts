import type { RunAction } from "../../../server/src/protocol/preview";

/** For each action, its command in the manifest and its name in a code lens or a menu. */
export const ACTIONS: Record<RunAction["kind"], { readonly command: string; readonly label: string }> = {
  start: { command: "orchplan.startTask", label: "Start" },
  finish: { command: "orchplan.finishTask", label: "Finish" },
  retry: { command: "orchplan.retryTask", label: "Retry" },
  hold: { command: "orchplan.holdTask", label: "Hold" },
  release: { command: "orchplan.releaseTask", label: "Release" },
  review: { command: "orchplan.reviewTask", label: "Review" },
  openWorktree: { command: "orchplan.openWorktree", label: "Open worktree" },
  openLog: { command: "orchplan.openTaskLog", label: "Open log" },
  runPlan: { command: "orchplan.runPlan", label: "Run the plan" },
  stop: { command: "orchplan.stopRun", label: "Stop" },
  end: { command: "orchplan.endRun", label: "End the run" },
};
