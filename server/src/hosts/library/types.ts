// The library publishes this file, so it imports nothing that the library does not publish.
export type { Diagnostic } from "../../protocol/diagnostic";

export interface CheckOptions {
  /**
   * The document's path. It names the file in results, tells its format, and leads to its project. The file itself is
   * not read, but the other files of its plan are. For the folder of a plan over many files, give an empty text.
   */
  path?: string;
  /**
   * The project root, where named paths and `.orchplan.json` are looked up. By default it is the git root of `path`,
   * or else the working directory. With neither `root` nor `path`, the disk is left alone.
   */
  root?: string;
}

export interface PlanOptions extends CheckOptions {
  /** Which list of the document, from 1. By default the one that the file's tool would take, or else the first. */
  list?: number;
  /** The most tasks in one wave. It beats the list's directive. */
  cap?: number | "auto";
  /** The most tasks to schedule. It beats the list's directive. */
  maxTasks?: number | "auto";
  /** Lets tasks without a scope share a wave. */
  assumeDisjoint?: boolean;
  /** Where a list's order is merely the file's, keeps only the order that its text shows. */
  parallel?: boolean;
}
