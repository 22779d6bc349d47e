// How runs reach our own client. The language server only looks at runs; whatever changes one is a job of `runJobs.ts`.
import type { Range } from "vscode-languageserver-textdocument";
import type { RunState, RunStray } from "./run";

/** What the client gives as `capabilities.experimental.orchplanRuns`. */
export interface RunCapabilities {
  /** A repository's own settings can make git run any program, so git is not asked until the workspace is trusted. */
  readonly isTrusted: boolean;
}

/** Run by the client after a fix of a run's finding, with the URIs to save. A run reads the plan from disk. */
export const SAVE_FILES_COMMAND = "orchplan.saveFiles";

/** Sent by the client whenever one of these changes. */
export const FOLLOW_RUNS = "orchplan/runs/follow";

export interface FollowRuns extends RunCapabilities {
  /** Files and folders whose repositories are followed, besides those of the open plans. */
  readonly paths: readonly string[];
}

/** Sent by the server with every run that it follows, after each change. */
export const RUNS_CHANGED = "orchplan/runs/changed";

export interface RunsChanged {
  readonly runs: readonly FollowedRun[];
}

export interface FollowedRun {
  /** The same for the plan's copy in every worktree; see `planKeyOf`. */
  readonly planKey: string;
  /** Where its journal and its logs are kept. */
  readonly folder: string;
  /** The top of the checkout where the run began. */
  readonly checkout: string;
  /** The project root, from the top of any checkout. */
  readonly root: string;
  /** Without the agents' activity, which changes too often to be sent. */
  readonly state: RunState;
}

/** Where a document has a list, and those of its tasks. */
export interface ListPlaces {
  /** The path of the plan's file, or of its folder if it has many files. */
  readonly plan: string;
  /** From 0. */
  readonly list: number;
  readonly anchor: Range;
  readonly hasWork: boolean;
  /** `id` is the one that the run knows the task by. */
  readonly tasks: readonly { readonly id: string; readonly range: Range }[];
}

export interface RunRequests {
  "orchplan/runs/places": { params: { textDocument: { uri: string } }; result: readonly ListPlaces[] | null };
  /** A file as a commit or a tree has it, with `path` from the top of the checkout. Empty if the commit lacks it. */
  "orchplan/runs/committedText": { params: { checkout: string; commit: string; path: string }; result: string };
  /** For each of the paths, whether the commit or the tree has it. */
  "orchplan/runs/hasFiles": { params: { checkout: string; commit: string; paths: string[] }; result: boolean[] };
  /** Why the task whose worktree holds this file may not change it. Null if it may. */
  "orchplan/runs/stray": { params: { path: string }; result: (RunStray & { readonly id: string }) | null };
}
