// What the journal keeps about a task's work. Git has the work itself.

/** A process id alone is not enough, since the system hands it out again. */
export interface ProcessIdentity {
  readonly pid: number;
  readonly started: string;
  /** Windows does not tell when a process began. There, this file exists while it or one of its children lives. */
  readonly heldFile?: string;
}

export interface Work {
  readonly worktree: string;
  /** The branch that OrchPlan made or found. A worker may have moved on to another. */
  readonly branch: string | null;
  /** The worktree was someone else's before `start --here`, so OrchPlan never removes it. */
  readonly isClaimed?: boolean;
  /** The commit of the base from which the work set out. */
  readonly startCommit: string;
  /** What a version 1 record knew of the worktree. It counts until the worktree has notes of its own. */
  readonly firstNotes?: {
    /** The untracked files that the set-up left, each with its size and time. */
    readonly setupFiles?: Readonly<Record<string, string>>;
    /** The files of an open merge in which git wrote markers. */
    readonly markedConflicts?: readonly string[];
  };
}

/** A task's changes and nothing else, as they were at one moment. */
export interface SealedWork {
  /** Its tree is that of `since` with the task's changes. */
  readonly commit: string;
  /** Equal for two seals of the same files. */
  readonly tree: string;
  readonly since: string;
  /** From the project root. */
  readonly changed: readonly string[];
  /** The subject of the agent's own commit, if it made one that can stand for the task. */
  readonly subject?: string;
}

/** One task's commit in a stack. */
export interface Candidate {
  readonly key: string;
  readonly commit: string;
  /** From the project root, without the tick. */
  readonly changed: readonly string[];
}

/** A stack that passed its check, and may be published while the base is still at `onto`. */
export interface PassedStack {
  readonly onto: string;
  /** The lowest first. */
  readonly candidates: readonly Candidate[];
  /** A check or a validation ran. */
  readonly isChecked: boolean;
}

/** A commit on the base whose trailers name the plan. */
export interface Landing {
  readonly commit: string;
  readonly id: string;
  /** Of the task's text. */
  readonly digest: string;
  readonly changed: readonly string[];
  readonly isReverted: boolean;
}

/** What became of a commit that was once on the base. After a rebase or a squash, its change is still `present`. */
export type CommitFate = "present" | "reverted" | "gone";
