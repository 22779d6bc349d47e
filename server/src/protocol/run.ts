// The state of a run, as plain data. The command line prints it as JSON, and MCP and the editor get the same.
// Times are ISO 8601. Folders and logs are absolute paths; changed files count from the project root, with `/`.

export type RunTaskState = "waiting" | "ready" | "running" | "failed" | "held" | "done";

/** What a person can say about a task, where git cannot know. */
export type TaskMark = "done" | "held" | "open";

/** Why a task's work did not land. */
export interface TaskFailure {
  kind: "setup" | "agent" | "timeout" | "empty" | "stray" | "conflict" | "commit" | "check" | "checkout" | "worktree";
  /** The fact and the way out, in whole sentences. */
  text: string;
  /** The last lines that the failed command printed. */
  output?: string;
}

/** A changed file that the task may not change. */
export interface RunStray {
  path: string;
  /** The other unfinished tasks that have it in their scope. */
  heldBy: string[];
  text: string;
}

export interface RunTask {
  id: string;
  title: string;
  /** The orchestrator that it belongs to. */
  parent?: string;
  /** An orchestrator has no worktree of its own: its state follows from its subtasks. */
  agent: "worker" | "orchestrator";
  state: RunTaskState;
  /** Why it waits or is held, in a sentence. */
  reason?: string;
  startedAt?: string;
  /** When it landed, failed or was marked done. */
  endedAt?: string;
  /** How often `run` has given it to an agent. */
  attempts?: number;
  branch?: string;
  worktree?: string;
  /** The commit that its changes are measured from: the left side of a review. */
  since?: string;
  /** The commit with which it landed on the base. */
  commit?: string;
  /** Its net change, committed or not. Once it has landed, what it landed. */
  changed: string[];
  /** Those of `changed` that it may not change. */
  strays: string[];
  /** One for each of `strays`, in the same order. */
  strayDetails: RunStray[];
  /** Present on a failed task, and on a running one whose last attempt or `finish` failed. */
  failure?: TaskFailure;
  log?: string;
}

/** Git's verdict on a trial merge of two tasks or, if `tasks` has one id, of that task and the base. */
export interface RunConflict {
  tasks: string[];
  files: string[];
}

/** Work whose task was renamed or removed. */
export interface OrphanedWork {
  id: string;
  title: string;
  branch?: string;
  worktree: string;
}

/** How many tasks are in each state. Orchestrators are not counted. */
export type RunProgress = Record<RunTaskState | "total", number>;

export interface RunState {
  /** The task file that counts, in the checkout where the run began. */
  file: string;
  /** Which list of the file, from 1. */
  list: number;
  /** Without a run, the states are those that the file gives, and `base` and `startedAt` are absent. */
  hasRun: boolean;
  /** The branch on which work lands. */
  base?: string;
  startedAt?: string;
  /** The process of an `orchplan run` that is carrying the plan out now. */
  runnerPid?: number;
  /** Every task of the list, in the order of the file. */
  tasks: RunTask[];
  conflicts: RunConflict[];
  orphans: OrphanedWork[];
  progress: RunProgress;
  /** Every task is done. */
  finished: boolean;
  warnings: string[];
}

export interface StartedTask {
  id: string;
  /** Null for a claimed worktree that is on no branch. */
  branch: string | null;
  worktree: string;
}

export interface StartResult {
  started: StartedTask[];
  /** The tasks whose worktree could not be made or prepared. */
  failed: { id: string; failure: TaskFailure }[];
  base: string;
  warnings: string[];
}

export interface FinishResult {
  id: string;
  /** If false, the base has not moved, the work stays, and `failure` says what to do. */
  landed: boolean;
  base: string;
  /** Absent if there was nothing to commit to the base. */
  commit?: string;
  changed: string[];
  /** A check or a validation passed on the merged result. */
  checked: boolean;
  failure?: TaskFailure;
  warnings: string[];
}

/** A worktree or branch that stays after its run has ended. */
export interface KeptWork {
  id: string;
  branch?: string;
  worktree?: string;
  reason: string;
}

export interface EndResult {
  kept: KeptWork[];
  warnings: string[];
}
