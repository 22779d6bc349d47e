// What the extension asks the server about saved tasks. Types and names only.
import type { Code, Severity } from "../audit/checks/codes";
import type { AuditInputs } from "../audit/inputs";
import type { AuditReport, Claims } from "../audit/report/model";
import type { ClaimAnswer } from "../audit/task";
import type { Span } from "../base/text/span";
import type { GraphPage } from "./preview";

export type { AuditInputs } from "../audit/inputs";
export type { AuditReport, Finding, FindingPlace, TaskReport } from "../audit/report/model";

interface InWorkspaces {
  /** Paths of the open folders. */
  readonly workspaces: readonly string[];
  /** A folder to read as the home folder, as `orchplan audit --home` does. */
  readonly home?: string;
}

export interface ChainPage {
  readonly page: GraphPage;
  /**
   * What each card opens: the place of the `finding` at that index of the report, else a file, else a task's prompt.
   * A broken card has a finding, and so has a task with a warning or an error that its prompt does not show.
   */
  readonly targets: readonly {
    readonly card: string;
    readonly finding?: number;
    readonly file?: string;
    readonly task?: string;
  }[];
}

export interface SavedPrompt {
  readonly text: string;
  readonly revision: string;
  readonly notRepairable?: string;
}

/** A text that is being edited: a task's prompt alone, a file that its `owner` reads, or a draft. */
export type Edited = { readonly task: string } | { readonly file: string; readonly owner: string };

/** All that the editor's features need of one text. Spans count in that text. */
export interface PromptInsight {
  readonly problems: readonly (Span & {
    readonly code: Code;
    readonly severity: Severity;
    readonly message: string;
    /** The fault is in another file, such as a skill, and these words only lead to it. */
    readonly isElsewhere: boolean;
    readonly fix?: Span & { readonly title: string; readonly text: string; readonly certain: boolean };
  })[];
  readonly links: readonly (Span & { readonly files: readonly string[] })[];
  /** Each prompt in the text, and the skills that it can invoke. */
  readonly prompts: readonly (Span & {
    readonly sigil: string;
    readonly skills: readonly { readonly name: string; readonly path: string; readonly description: string }[];
  })[];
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
}
