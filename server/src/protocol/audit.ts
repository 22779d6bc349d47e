// What the extension asks the server about saved tasks. Types and names only.
import type { AuditInputs, AuditReport, ChainPage, ClaimAnswer, Claims, JudgingSummary, PromptInsight } from "../audit";

export type {
  AuditInputs,
  AuditReport,
  Finding,
  FindingPlace,
  JudgingSummary,
  PromptInsight,
  TaskReport,
} from "../audit";

interface InWorkspaces {
  /** Paths of the open folders. */
  readonly workspaces: readonly string[];
  /** A folder to read as the home folder, as `orchplan audit --home` does. */
  readonly home?: string;
}

export interface SavedPrompt {
  readonly text: string;
  readonly revision: string;
  readonly notRepairable?: string;
}

/** A text that is being edited: a task's prompt alone, a file that its `owner` reads, or a draft. */
export type Edited = { readonly task: string } | { readonly file: string; readonly owner: string };

/** What a judgement of some tasks would send to an agent. */
export interface JudgingPlan {
  /** The keys of those that have a prompt to judge. */
  readonly tasks: readonly string[];
  /** A few sentences on what is sent. */
  readonly disclosure: string;
  /** The briefs, word for word. */
  readonly briefs: string;
  /** Changes with anything in those tasks' chains. */
  readonly revision: string;
}

export interface AuditRequests {
  "orchplan/auditSavedTasks": {
    params: InWorkspaces;
    result: ChainPage & { readonly report: AuditReport; readonly inputs: AuditInputs };
  };
  "orchplan/readSavedPrompt": { params: InWorkspaces & { readonly task: string }; result: SavedPrompt };
  "orchplan/checkPrompt": { params: InWorkspaces & Edited & { readonly text: string }; result: PromptInsight };
  "orchplan/repairSavedPrompt": {
    params: InWorkspaces & { readonly task: string; readonly revision: string; readonly text: string };
    result: SavedPrompt & { readonly claims: Claims<ClaimAnswer> };
  };
  /** For one task and those that share a skill with it, for that task `alone`, or for all. It starts no agent. */
  "orchplan/planJudging": {
    params: InWorkspaces & { readonly task?: string; readonly alone?: boolean };
    result: JudgingPlan;
  };
  /** Starts the agent, and can be cancelled. Later audits show its opinions, for as long as they hold. */
  "orchplan/judgeSavedTasks": {
    params: InWorkspaces & Pick<JudgingPlan, "tasks" | "revision"> & { readonly agent: string };
    result: JudgingSummary;
  };
  /** The prompt that an agent proposed for the task, with its secrets. */
  "orchplan/readProposedPrompt": { params: InWorkspaces & { readonly task: string }; result: string };
}
