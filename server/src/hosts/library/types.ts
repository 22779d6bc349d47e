// The library publishes this file, so it imports nothing.

export interface CheckOptions {
  /** The document's path. It names the file in results, tells its format, and leads to its project. Nothing is read from it. */
  path?: string;
  /**
   * The project root, where named paths and `.orchplan.json` are looked up. By default it is the git root of `path`,
   * or else the working directory. With neither `root` nor `path`, the disk is left alone.
   */
  root?: string;
}

export interface PlanOptions extends CheckOptions {
  /** Which list of the document, from 1. By default the first. */
  list?: number;
  /** The most tasks in one wave. It beats the list's directive. */
  cap?: number | "auto";
  /** The most tasks to schedule. It beats the list's directive. */
  maxTasks?: number | "auto";
  /** Lets tasks without a scope share a wave. */
  assumeDisjoint?: boolean;
}

/** A finding as other programs receive it. Lines and columns count from 1; columns are UTF-16 units. */
export interface Diagnostic {
  file: string;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
  severity: "error" | "warning" | "info" | "hint";
  code: string;
  message: string;
}
