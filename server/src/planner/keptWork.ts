import { Generations } from "../base/memo";
import type { KeptItems } from "./formats/select/stretches";
import type { KeptOutcomes } from "./schedule/contest";

/** What one analysis of a document leaves for the next. It changes how long that one takes, and never what it finds. */
export class KeptWork {
  readonly items: KeptItems = new Generations();
  readonly outcomes: KeptOutcomes = new Generations();

  /** Drops what the last analysis did not use. */
  startAnalysis(): void {
    this.items.startNext();
    this.outcomes.startNext();
  }
}
