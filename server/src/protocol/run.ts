// The state of a run, as plain data. The command line prints it as JSON, and MCP and the editor get the same.
// Times are ISO 8601. Folders and logs are absolute paths; changed files count from the project root, with `/`.

import type { Activity, Denial, Usage } from "./agents";

export type RunTaskState = "waiting" | "ready" | "running" | "failed" | "held" | "done";

/** What goes on with a task that has begun. In `asking` and `review` it waits for a person. */
export type RunPhase = "preparing" | "working" | "asking" | "paused" | "stopped" | "review" | "queued" | "checking";

/** What a person can say about a task, where git cannot know. */
export type TaskMark = "done" | "held" | "open";

/** What an agent can mend. `install` is a set-up that fails only with the task's changes. */
export type WorkFault =
  "agent" | "timeout" | "empty" | "missing" | "stray" | "conflict" | "commit" | "check" | "install";

/** What no agent can mend. `message` is a commit message that a hook refused. */
export type OutsideFault = "setup" | "worktree" | "checkout" | "message";

/** Why `finish` will not land work as it stands. */
export type UnfinishedWork = "interrupted" | "reworded" | "order" | "review";

/** Why a task's work did not land. */
export interface TaskFailure {
  kind: WorkFault | OutsideFault | UnfinishedWork;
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

/** A file outside its scope that a task has asked for. */
export interface Claim {
  path: string;
  reason: string;
}

/** What a task needs from a person: an answer, a grant of files, or both. */
export interface Question {
  /** The agent's own words. Absent if only files are to be granted. */
  text?: string;
  claims: Claim[];
}

/** The reason for which a task is done. `merged` is by hand, and `unchanged` needed no change. */
export type DoneReason = "landed" | "unchanged" | "merged" | "marked" | "file";

/** A stretch of time that a task spent in one phase. */
export interface PhaseSpan {
  phase: RunPhase;
  from: string;
  /** Absent while it lasts. */
  to?: string;
}

/** Something that happened in a run and is worth telling. */
export interface RunNews {
  /** Its place in the journal. Later news has a higher number. */
  number: number;
  at: string;
  kind:
    "started" | "sentBack" | "asking" | "review" | "paused" | "failed" | "landed" | "halted" | "note" | "runnerEnded";
  /** The task that it is about. */
  id?: string;
  /** Whole sentences, which may quote an agent. */
  text: string;
}

/** What a run remembers. An empty command stands for none. */
export interface RunSettings {
  agent?: string;
  /** Each is `NAME=AGENT`. */
  agentFor?: string[];
  setup?: string;
  check?: string;
  /** The message of a landed commit, with `{id}` and `{title}`. */
  message?: string;
  reviewer?: string;
  review?: boolean;
  strictScope?: boolean;
  /** The beginnings of commands that an agent may run. */
  allow?: string[];
  /** In dollars. Zero stands for none. */
  budget?: number;
}

export interface RunTask {
  id: string;
  title: string;
  /** The orchestrator that it belongs to. */
  parent?: string;
  /** An orchestrator has no worktree of its own: its state follows from its subtasks. */
  agent: "worker" | "orchestrator";
  state: RunTaskState;
  /** Present from its start until it is done, has failed or is held. Its state is then `running`. */
  phase?: RunPhase;
  /** Why it waits, or is held, paused or stopped, and how it goes on. */
  reason?: string;
  /** A person started it, so `run` puts no agent in its worktree. */
  isByHand?: boolean;
  /** The process of OrchPlan that is at work on it: a runner, a `start` or a `finish`. */
  holderPid?: number;
  doneBecause?: DoneReason;
  /** Present in the phase `asking`. */
  question?: Question;
  /** The claims that were granted. */
  claims?: Claim[];
  /** Its agent's last message, without the lines that OrchPlan reads. */
  report?: string;
  /** What a reviewing agent had against it, if that is why it is in review. */
  objection?: string;
  /** In review: the tree that `finish` approves. Its changes count from `since`. */
  sealedTree?: string;
  /** The `--agent` that last worked on it. */
  workedBy?: string;
  /** What its agent is doing now. */
  activity?: Activity;
  usage?: Usage;
  denials?: Denial[];
  spans?: PhaseSpan[];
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
  settings?: RunSettings;
  /** Of all tasks together. */
  usage?: Usage;
  /** Why the runner starts no more agents. */
  halt?: string;
  /** How the check fails on the base itself. It is trouble if an agent put unchecked work there. */
  baseFailure?: TaskFailure & { followsUncheckedWork: boolean };
  /** The ids of the tasks that set the run's length, first to last. */
  longestChain?: string[];
  /** The latest news, oldest first. */
  news?: RunNews[];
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

export interface UndoResult {
  /** The ids of the tasks that were reverted, and are now held. */
  undone: string[];
  /** The landed tasks that depend on it, if they kept it from being undone. */
  dependants: string[];
  failure?: TaskFailure;
  warnings: string[];
}
