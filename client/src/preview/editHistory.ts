import type { FileChange } from "../../../server/src/protocol/preview";
import { inverseOf } from "./fileChanges";

/** One edit that was made from the preview. */
export interface Step {
  readonly title: string;
  readonly changes: readonly FileChange[];
}

export type Direction = "undo" | "redo";

/** Each step holds the whole text of its files, so only the latest are kept. */
const MOST_STEPS = 50;

const inverted = ({ title, changes }: Step): Step => ({ title, changes: changes.map(inverseOf) });

/**
 * The edits made to one plan from the preview. The editor's own undo stack also holds the person's typing, so it
 * cannot be trusted to take back a particular edit.
 */
export class EditHistory {
  private readonly steps: Record<Direction, Step[]> = { undo: [], redo: [] };

  record(step: Step): void {
    this.steps.undo = [...this.steps.undo.slice(1 - MOST_STEPS), inverted(step)];
    this.steps.redo = [];
  }

  /** The changes that going one step in this direction takes. */
  next(direction: Direction): Step | undefined {
    return this.steps[direction].at(-1);
  }

  /** Notes that the changes of `next` were made. */
  advance(direction: Direction): void {
    const step = this.steps[direction].pop();
    if (step) this.steps[direction === "undo" ? "redo" : "undo"].push(inverted(step));
  }
}
