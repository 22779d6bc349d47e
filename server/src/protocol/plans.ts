// The plans of the whole workspace, for a client that announces `plans`.
import type { Range } from "vscode-languageserver-textdocument";

/** Sent as plans are found, and again whenever one changes. */
export const PLANS_CHANGED = "orchplan/plansChanged";

export interface PlansChanged {
  readonly plans: readonly PlanSummary[];
}

export interface PlaceInPlan {
  readonly uri: string;
  readonly range: Range;
}

export interface ListedFinding extends PlaceInPlan {
  readonly severity: "error" | "warning";
  readonly code: string;
  readonly message: string;
}

export interface PlanSummary {
  /** Its file, or its folder if it has many files. */
  readonly uri: string;
  /** Which list of the file, from 0. */
  readonly list: number;
  /** Short, for a row of a view: "001-orders" for specs/001-orders/tasks.md. */
  readonly name: string;
  /** The format's label. Absent if the file is too broken to tell. */
  readonly format?: string;
  /** Tasks that only hold subtasks are not counted. */
  readonly tasks: number;
  readonly done: number;
  /** How many waves the rest will take. */
  readonly waves: number;
  readonly isArchived: boolean;
  readonly errors: number;
  readonly warnings: number;
  /** The first few of those. */
  readonly findings: readonly ListedFinding[];
  /** Its first unfinished task, or else its start. */
  readonly place: PlaceInPlan;
}
