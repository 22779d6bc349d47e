// Turns the record of a version 1 run into the first events of a journal.
import type { RunSettings, TaskFailure } from "../../protocol/run";
import type { ProcessIdentity, Work } from "../work";
import { newEntry } from "./entries";
import type { RecordedEvent } from "./events";
import type { Phase, RestingPhase, RunPlace, RunPlanOptions, TaskEntry, TaskName } from "./state";

interface VersionOneTask extends TaskName {
  isAbsent?: boolean;
  isSuperseded?: boolean;
  mark?: "done" | "held";
  work?: Omit<Work, "firstNotes"> & Work["firstNotes"] & { pendingStep?: string; wasMerged?: boolean };
  landed?: { commit?: string; changed: string[] };
  hasFailed?: boolean;
  failure?: TaskFailure;
  startedAt?: string;
  endedAt?: string;
  attempts?: number;
  belongsToRunner?: boolean;
  awaitsLanding?: boolean;
  holder?: ProcessIdentity;
  command?: ProcessIdentity;
}

export interface VersionOneRecord extends RunPlace, Pick<RunSettings, "setup" | "check" | "message"> {
  planOptions: RunPlanOptions;
  base: string;
  startedAt: string;
  runner?: ProcessIdentity;
  tasks: VersionOneTask[];
}

const NO_PROCESS: ProcessIdentity = { pid: -1, started: "" };

export function migrate(record: VersionOneRecord): RecordedEvent[] {
  const { checkout, file, root, list, base, setup, check, message, planOptions, runner, startedAt: at } = record;
  return [
    { at, kind: "begun", place: { checkout, file, root, list }, base },
    { at, kind: "settingsGiven", settings: { setup, check, message }, planOptions },
    { at, kind: "migrated", tasks: record.tasks.map(entryOf), runner: runner && { ...runner, call: 0 } },
  ];
}

function entryOf(task: VersionOneTask): TaskEntry {
  const { key, id, title, idIsImplied, isDoneInFile, work, failure, attempts = 0, startedAt, endedAt } = task;
  const blank = newEntry({ key, id, title, idIsImplied, isDoneInFile });
  const phase = phaseOf(task);
  const isAgentsTurn = failure && task.belongsToRunner && !task.awaitsLanding && !task.hasFailed;
  return {
    ...blank,
    presence: task.isSuperseded ? "superseded" : task.isAbsent ? "absent" : "listed",
    phase,
    work: work && {
      worktree: work.worktree,
      branch: work.branch,
      isClaimed: work.isClaimed,
      startCommit: work.startCommit,
      firstNotes: { setupFiles: work.setupFiles, markedConflicts: work.markedConflicts },
    },
    command: task.command,
    lastFailure: failure,
    dialogue: {
      ...blank.dialogue,
      attempts,
      briefedText: work && !work.pendingStep ? "" : undefined,
      unheard: isAgentsTurn ? [{ kind: "failure", failure }] : [],
    },
    startedAt,
    endedAt,
  };
}

function phaseOf(task: VersionOneTask): Phase {
  const { landed, mark, work, belongsToRunner, awaitsLanding } = task;
  if (landed) return { kind: "done", reason: landed.commit ? "landed" : "merged", ...landed, keepsWorktree: true };
  const before = restingPhaseOf(task);
  if (mark === "done") return { kind: "done", reason: "marked", changed: [], before };
  if (mark === "held") return { kind: "held", because: "It was marked as held.", before };
  if (work?.wasMerged) return { kind: "done", reason: "merged", changed: [], keepsWorktree: true, before };
  const process = task.holder ?? task.command;
  if (!work || task.hasFailed || !(process ?? work.pendingStep)) return before;
  const holder = { ...(process ?? NO_PROCESS), call: 0 };
  if (work.pendingStep) return { kind: "preparing", next: belongsToRunner ? "agent" : "person", holder };
  if (belongsToRunner && !awaitsLanding) return { kind: "working", holder };
  return { kind: "sealing", offer: { returnsTo: before }, holder };
}

function restingPhaseOf({ work, hasFailed, failure, belongsToRunner, awaitsLanding }: VersionOneTask): RestingPhase {
  const next = awaitsLanding ? "landing" : "agent";
  if (hasFailed && failure) return { kind: "failed", failure, next };
  if (!work) return { kind: "idle" };
  return belongsToRunner ? { kind: "stopped", next } : { kind: "byHand" };
}
