// What is stored about a run: only that which git cannot know. Every later release must read this version.
import type { TaskFailure } from "../protocol/run";
import type { PlanOptions } from "../planner/schedule/plan";

export const RUN_RECORD_VERSION = 1;

/** A process id alone is not enough, since the system hands it out again. */
export interface ProcessIdentity {
  pid: number;
  started: string;
  /** Windows does not tell when a process began. There, this file exists while it or one of its children lives. */
  heldFile?: string;
}

export interface WorkRecord {
  worktree: string;
  /** The branch that OrchPlan made or found. A worker may have moved on to another. */
  branch: string | null;
  /** The worktree was someone else's before `start --here`, so OrchPlan never removes it. */
  isClaimed?: boolean;
  /** The commit of the base from which the work set out. */
  startCommit: string;
  /** What is still to do before a worker may have the worktree. */
  pendingStep?: "checkout" | "setup";
  /** The untracked files that the setup left, each with its size and time. They are no work while they stay so. */
  setupFiles?: Record<string, string>;
  /** The files of an open merge in which git wrote markers. Removing those resolves them, even without `git add`. */
  markedConflicts?: string[];
  /** Stored before the base moves to it, so that a kill in between loses nothing. */
  landingCommit?: string;
  /** The commit of the task's branch that `landingCommit` was made from. */
  landingTip?: string;
  /** The work was last seen on the base, which is all that is left to go by once its branch is deleted. */
  wasMerged?: boolean;
}

export interface TaskRecord {
  /** Unique in the run, and safe in the name of a branch or a file. */
  key: string;
  id: string;
  title: string;
  /** The id only counts the task's place in the list. */
  idIsImplied?: boolean;
  /** The task was not in the plan when the record was last stored. */
  isAbsent?: boolean;
  /** The task was reopened, and this is kept only for its old worktree. */
  isSuperseded?: boolean;
  isDoneInFile?: boolean;
  mark?: "done" | "held";
  work?: WorkRecord;
  landed?: { commit?: string; changed: string[] };
  hasFailed?: boolean;
  failure?: TaskFailure;
  startedAt?: string;
  endedAt?: string;
  attempts?: number;
  /** `run` may put an agent in the worktree. It never does so where a person may have started one. */
  belongsToRunner?: boolean;
  /** The agent ended well, and only the landing is left. */
  awaitsLanding?: boolean;
  /** The OrchPlan process that is preparing, driving or landing the task. */
  holder?: ProcessIdentity;
  /** The setup, agent or check that was last started in the worktree. It can outlive its holder. */
  command?: ProcessIdentity;
}

/** What the user gave to `start` or `run`, and every later command uses. */
export interface RunSettings {
  setup?: string;
  check?: string;
  /** The message of a landed commit, with `{id}` and `{title}`. */
  message?: string;
}

export interface RunRecord extends RunSettings {
  version: typeof RUN_RECORD_VERSION;
  /** The checkout where the run began, from the repository's common git folder. */
  checkout: string;
  /** The task file and the project root, from the top of a checkout and with `/`. */
  file: string;
  root: string;
  /** From 1. */
  list: number;
  planOptions: RunPlanOptions;
  base: string;
  startedAt: string;
  runner?: ProcessIdentity;
  tasks: TaskRecord[];
}

/** JSON has no `Infinity`, so no limit is stored as the largest safe number. */
export type RunPlanOptions = Pick<PlanOptions, "cap" | "maxTasks" | "assumeDisjoint" | "parallel">;

export const isRecordedAsDone = (record: TaskRecord): boolean => record.landed !== undefined || record.mark === "done";

/** The record's work, if that has yet to land. */
export const openWorkOf = (record: TaskRecord | undefined): WorkRecord | undefined =>
  record && !isRecordedAsDone(record) && !record.isSuperseded ? record.work : undefined;

const LONGEST_NAME = 40;

/** A name that git takes for a branch, and every system for a folder. Windows keeps some names for devices. */
export function safeName(text: string, isTaken: (name: string) => boolean = () => false): string {
  const words = text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}/gu, "")
    .replace(/[^a-z\d]+/g, "-")
    .slice(0, LONGEST_NAME)
    .replace(/^-|-$/g, "");
  const wanted = words === "" ? "task" : /^(con|prn|aux|nul|(com|lpt)\d)$/.test(words) ? `task-${words}` : words;
  let name = wanted;
  for (let number = 2; isTaken(name); number++) name = `${wanted}-${number}`;
  return name;
}
