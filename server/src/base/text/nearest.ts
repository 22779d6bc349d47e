import { distance } from "fastest-levenshtein";

const letters = (word: string): string => word.split("").sort().join("");

/** Edit distance, with two swapped letters counted as the one slip that they are. */
function slips(typed: string, candidate: string): number {
  const edits = distance(typed, candidate);
  return edits === 2 && typed.length === candidate.length && letters(typed) === letters(candidate) ? 1 : edits;
}

/** The candidates that `typed` could be a typo of, closest first. By default a third of its letters may be wrong. */
export function nearest(typed: string, candidates: Iterable<string>, allowed = Math.floor(typed.length / 3)): string[] {
  const near: { candidate: string; slips: number }[] = [];
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - typed.length) > allowed) continue;
    const count = slips(typed, candidate);
    if (count <= allowed) near.push({ candidate, slips: count });
  }
  return near.sort((a, b) => a.slips - b.slips).map(({ candidate }) => candidate);
}
