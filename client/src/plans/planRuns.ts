import type { Event } from "vscode";
import type { RunState } from "../../../server/src/protocol/run";

/** How runs reach the Plans view. */
export interface PlanRuns {
  /**
   * The run of a plan, from what is already known. `uri` is the plan's file, or its folder if it has many files, and
   * `list` counts from 0. The view asks this for every plan that it shows.
   */
  runOf(plan: { readonly uri: string; readonly list: number }): RunState | undefined;
  /** `runOf` would now answer differently for some plan. */
  readonly onDidChangeRuns: Event<void>;
}
