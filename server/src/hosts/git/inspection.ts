import { remember } from "../../base/memo";
import type { Change } from "../../runner";
import { changesFromRoot } from "./checkout";
import { changesBetween, type GitStatus } from "./gitStatus";
import type { ScratchObjects } from "./scratchObjects";
import type { Run, RunPlan } from "../runs/openRun";

/** The last status of each worktree, for a caller who deletes an entry when something is written there. */
export type StatusCache = Map<string, Promise<GitStatus>>;

/** What the questions about all tasks share during one look at a run. */
export interface Inspection {
  readonly run: Run;
  /** Absent where the plan need not be readable. A tick then counts as a change. */
  readonly runPlan?: RunPlan;
  readonly base: string;
  readonly baseTip: string;
  readonly scratch: ScratchObjects;
  readonly statuses?: StatusCache;
  /** What the base has changed since a commit, from the project root. */
  readonly baseChangesSince: (commit: string) => Promise<Change[]>;
}

export function inspection(given: Omit<Inspection, "baseChangesSince">): Inspection {
  const { run, baseTip } = given;
  const known = new Map<string, Promise<Change[]>>();
  const read = async (commit: string) =>
    changesFromRoot(run.root, await changesBetween(run.anyFolder, commit, baseTip));
  return { ...given, baseChangesSince: (commit) => remember(known, commit, () => read(commit)) };
}
