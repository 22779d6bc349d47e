import type { Code, Severity } from "./checks/codes";
import type { Source, Writer } from "./machine";
import type { Origin, Passage } from "./reading/passage";
import type { Schedule } from "./schedule/schedule";

export type OwnerName = "codex" | "claude" | "openclaw" | "cron" | "systemd" | "launchd" | "draft";
export type AgentName = "codex" | "claude" | "openclaw";
export type ClaimAnswer = "yes" | "no" | "unknown";

export interface Claim {
  readonly answer: ClaimAnswer;
  readonly evidence: string;
}

export interface Destination {
  /** Undefined when it cannot be known without running something. */
  readonly folder?: string;
  readonly at: Origin;
}

/** How a run is started, in the agent's own terms. */
export interface Launch {
  readonly agent: AgentName;
  /** The agent's configuration folder, where the task has one of its own. */
  readonly agentHome?: string;
  readonly model?: string;
  readonly effort?: string;
  /** Codex's sandbox mode, or Claude's permission mode. */
  readonly permissionMode?: string;
  readonly network?: boolean;
  readonly allowedTools?: readonly string[];
  /** The only built-in tools that the run has. */
  readonly availableTools?: readonly string[];
  readonly deniedTools?: readonly string[];
  readonly profile?: string;
  /** Folders that lend the run their skills. */
  readonly extraFolders?: readonly string[];
  /** Which of Claude's `user`, `project` and `local` settings the run loads, with their skills. All of them if absent. */
  readonly settingSources?: readonly string[];
  /** Started from a command line, where nothing can be approved and the prompt counts as typed by the user. */
  readonly headless?: boolean;
  /** An interactive session that nobody is attached to, which waits at a dialog. */
  readonly inBackground?: boolean;
  readonly worktree?: boolean;
  /** Why the run may have skills and servers that cannot be seen from here. */
  readonly unseen?: string;
  /** The run loads none of this machine's skills. */
  readonly withoutLocalSkills?: boolean;
}

export interface TaskRun {
  readonly at?: number;
  /** `fired` is all that a "last run" time shows. */
  readonly outcome: "succeeded" | "failed" | "fired";
  readonly evidence: string;
}

/** What a scheduler shows of a task's past. */
export interface RunHistory {
  /** Oldest first, and without the run that is still going. */
  readonly runs: readonly TaskRun[];
  /**
   * How much a run's absence from `runs` proves. The scheduler records `every` start, or the `last` one; a `log` is
   * only written by the job itself. Undefined when nothing records a start.
   */
  readonly records?: "every" | "last" | "log";
  /** Since when the task is known to have been active on its present schedule. */
  readonly activeSince?: number;
  /** The start of the run that the scheduler says is still going. */
  readonly runningSince?: number;
}

/** A finding that only the scheduler's own module can make. */
export interface SchedulerFinding {
  readonly code: Code;
  /** Lower than the code's own when the task may run all the same. */
  readonly severity?: Severity;
  readonly at: Origin;
  readonly message: string;
}

/** The one write that changes a prompt and nothing else. */
export interface Change {
  /** The prompt as the owner will give it back. */
  readonly prompt: string;
  write(writer: Writer): Promise<void>;
}

/** One task as its scheduler holds it. */
export interface SavedTask {
  readonly owner: OwnerName;
  readonly id: string;
  /** What tells the task apart from one audit to the next, where its id is a line number that can change. */
  readonly lastingKey?: string;
  readonly name: string;
  readonly state: "active" | "paused";
  readonly at: Origin;
  /** Undefined when it cannot be read, or is only made when the task runs. */
  readonly prompt?: Passage;
  /** The file that should hold the prompt, when it is gone. */
  readonly lostPromptFile?: string;
  readonly saved: Claim;
  readonly schedule?: Schedule;
  readonly scheduleAt?: Origin;
  readonly destinations: readonly Destination[];
  readonly launch: Launch;
  /** A run goes on in an existing conversation, and so sees what was said there. */
  readonly continuesConversation?: boolean;
  /** A folder that belongs to this task alone. */
  readonly folder?: string;
  /** It fires only in a conversation that is open and idle, so a run that does not happen is no fault. */
  readonly firesOnlyInConversation?: boolean;
  readonly editedAt?: number;
  /** When the owner itself says that the next run is due. */
  readonly dueAt?: number;
  readonly history?: RunHistory;
  readonly schedulerFindings?: readonly SchedulerFinding[];
  readonly evidenceLimits?: readonly string[];
  /** Everything that the owner keeps for the task but its prompt and its stamps. A repair must leave it equal. */
  readonly settings: string;
  /** What a repair writes to, or why the owner has no safe way. */
  readonly repair: string | { readonly target: string; change(prompt: string): Change };
}

export const keyOf = ({ owner, id }: Pick<SavedTask, "owner" | "id">): string => `${owner}:${id}`;

/** The change that gives `source` the text `edited`. */
export const fileChange = (source: Source, edited: string, prompt: string): Change => ({
  prompt,
  write: (writer) => writer.replace(source, edited),
});

/** Repair for a prompt that is the rest of a file from `start`. It takes the file's line endings. */
export function repairInFile(source: Source, start = 0): SavedTask["repair"] {
  return {
    target: source.file,
    change(text) {
      const prompt = text.replace(/\r?\n/g, source.text.includes("\r\n") ? "\r\n" : "\n");
      const head = source.text.slice(0, start).replace(/[^\n]$/, "$&\n");
      return fileChange(source, head + prompt, prompt);
    },
  };
}
