import { flatten, nth } from "../../../base/collections";
import { EXACT_UP_TO, searchExactly } from "./exact";
import { fillWaves } from "./greedy";
import { improve } from "./improve";
import { lowerBound } from "./lowerBound";
import { type Problem, type Waves, withoutGates } from "./problem";

/** The plan that rank gives, unless a search finds one with fewer waves. No plan has fewer than `floor`. */
export function findWaves(problem: Problem): { waves: Waves; floor: number } {
  const ranks = problem.jobs.map((_, job) => job);
  const ranked = fillWaves(problem, ranks);
  const floor = lowerBound(problem, flatten(ranked));
  if (ranked.length === floor) return { waves: ranked, floor };
  const isExact = problem.jobs.length <= EXACT_UP_TO;
  const found =
    (isExact ? searchExactly(withoutGates(problem), ranked, floor) : improve(problem, ranked, floor)) ?? ranked;
  // Work that has begun cannot be put off, even to save a wave.
  const first = new Set(found[0]);
  const putsOff = nth(ranked, 0).some((job) => nth(problem.jobs, job).isUnderWay && !first.has(job));
  return { waves: putsOff ? ranked : found, floor: isExact ? found.length : floor };
}
