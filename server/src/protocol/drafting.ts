// What `orchplan draft --format json` prints, which is also how the editor learns of a draft.
import type { Diagnostic } from "./diagnostic";
import type { Usage } from "./agents";

export interface DraftResult {
  /** The file that was written. */
  file: string;
  agent: string;
  /** How many answers the agent gave. */
  answers: number;
  /** The ids of the tasks in each wave. */
  waves: string[][];
  /** The errors and warnings that remain. */
  diagnostics: Diagnostic[];
  usage?: Usage;
  /** What went other than was asked. */
  warnings: string[];
}
