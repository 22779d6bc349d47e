import type { Range } from "vscode-languageserver-textdocument";

/** What our own client adds to `capabilities.experimental.orchplan`. Other editors get the plain protocol. */
export interface OrchPlanCapabilities {
  /** The commands that the client runs itself. */
  readonly commands?: readonly string[];
  /** It wants `LISTS_CHANGED`. */
  readonly lists?: boolean;
  /** It wants `PLANS_CHANGED` of `plans.ts`. */
  readonly plans?: boolean;
  /** It answers the requests of `files.ts`. */
  readonly files?: boolean;
  /** The URI of the folder that holds a page for each diagnostic code. */
  readonly explanations?: string;
}

/** Takes the document's URI and the list's index from 0. */
export const PREVIEW_COMMAND = "orchplan.preview";

/** Takes the document's URI and a position. Puts the cursor there and opens completion. */
export const CONTINUE_AT_COMMAND = "orchplan.continueAt";

/** Takes a diagnostic code, and shows its page. */
export const EXPLAIN_CODE_COMMAND = "orchplan.explainCode";

/** VS Code's own. A completion that leads to another, as a folder does, carries it. */
export const SUGGEST_COMMAND = "editor.action.triggerSuggest";

/** Sent with a document's diagnostics, while it has lists and once more when the last one goes. */
export const LISTS_CHANGED = "orchplan/listsChanged";

export interface ListsChanged {
  readonly uri: string;
  readonly version: number;
  readonly lists: readonly {
    readonly range: Range;
    /** "5 tasks · 3 waves" */
    readonly headline: string;
    /** A `$select` list, and not the file of another tool. */
    readonly isSelect: boolean;
  }[];
}
