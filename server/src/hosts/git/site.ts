// What the functions of this folder are told about a run. They know nothing of its journal.
import { posix } from "node:path";
import { series } from "../../base/text/words";
import { pathFromRoot } from "./checkout";

export interface Repository {
  readonly commonFolder: string;
  /** The top of the user's checkout. */
  readonly checkout: string;
  /** Where git is run for what concerns the whole repository: the checkout, unless that is gone. */
  readonly anyFolder: string;
  /** The project root, from the top. */
  readonly root: string;
}

export interface Site extends Repository {
  /** The run's own folder. */
  readonly folder: string;
  readonly base: string;
  readonly setup?: string;
  /** Globs, from the project root. */
  readonly setupInputs: readonly string[];
  /** The plan's file or folder, from the top. */
  readonly planFile: string;
  /** From the top. */
  readonly planFiles: readonly string[];
}

export interface ShellResult {
  readonly ok: boolean;
  readonly timedOut: boolean;
  /** As it reads after the command's name: "ended with status 1". */
  readonly ending: string;
  readonly output: string;
}

/** Runs a command of the user's in the very folder that is given, and throws if it is stopped. */
export type Shell = (command: string, folder: string, env: Record<string, string>) => Promise<ShellResult>;

/** What the plan says about one task. Paths count from the project root. */
export interface TaskView {
  readonly id: string;
  isInWrittenScope(path: string): boolean;
  /** They are copied back if git ignores the plan. */
  readonly recordFiles: readonly string[];
  /** Such an edit of one of the plan's files is no change, and does not land. */
  isOwnTick(path: string, before: string, after: string): boolean;
}

const MOST_NAMED_PATHS = 20;

export const pathFromTop = (root: string, path: string): string => posix.join(root, path);

/** Paths from the top, as a message names them. */
export const namedPaths = ({ root }: Repository, paths: readonly string[]): string =>
  series(
    paths.map((path) => pathFromRoot(root, path)),
    "and",
    MOST_NAMED_PATHS,
  );
