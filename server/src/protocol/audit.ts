// What the extension asks the server about saved tasks. Types and names only.
import type { AuditInputs, AuditReport, ChainPage, ClaimAnswer, Claims, PromptInsight } from "../audit";

export type { AuditInputs, AuditReport, Finding, FindingPlace, PromptInsight, TaskReport } from "../audit";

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
}
