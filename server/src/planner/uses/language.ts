import type { PlannedProject } from "./plannedProject";

/** One module that a piece of code imports. */
export interface Import {
  /** In the form that its language's `resolve` takes. */
  readonly name: string;
  /** The words of the text that a finding underlines. */
  readonly written: string;
}

export interface Resolution {
  /** One file, or those of a package. */
  readonly paths: readonly string[];
  /** Not so if the project's settings are unknown, and the files only have the right names. */
  readonly isSure: boolean;
}

export interface Language {
  /** Matches the paths of its source files. */
  readonly files: RegExp;
  importsIn(text: string): Import[];
  /** Nothing for what lies outside the project, such as a library. */
  resolve(name: string, importer: string, project: PlannedProject): Resolution | undefined;
}

export const surely = (path: string | undefined): Resolution | undefined =>
  path === undefined ? undefined : { paths: [path], isSure: true };

export const perhaps = (paths: readonly string[]): Resolution | undefined =>
  paths.length > 0 ? { paths, isSure: false } : undefined;
