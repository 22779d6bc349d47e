import type { Analysis } from "../analysis";
import { type Occurrence, occurrencesOf, writtenIdAt } from "./idOccurrences";

/** Only from a written id: a title that lit up while it was being typed would distract. */
export function highlights(analysis: Analysis, offset: number): Occurrence[] {
  const found = writtenIdAt(analysis, offset);
  return found ? occurrencesOf(found.plan, found.tasks) : [];
}
