import type { Analysis } from "../analysis";
import { idAt, type Occurrence, occurrencesOf } from "./idOccurrences";

export function references(analysis: Analysis, offset: number): Occurrence[] {
  const found = idAt(analysis, offset);
  return found ? occurrencesOf(found.plan, found.tasks) : [];
}
