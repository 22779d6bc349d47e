import { flatten } from "../../../base/collections";
import { EXACT_UP_TO, searchExactly } from "./exact";
import { fillWaves } from "./greedy";
import { improve } from "./improve";
import { lowerBound } from "./lowerBound";
import type { Problem, Waves } from "./problem";

/** The plan that rank gives, unless a search finds one with fewer waves. No plan has fewer than `floor`. */
export function findWaves(problem: Problem): { waves: Waves; floor: number } {
  const ranks = problem.jobs.map((_, job) => job);
  const ranked = fillWaves(problem, ranks);
  const floor = lowerBound(problem, flatten(ranked));
  if (ranked.length === floor) return { waves: ranked, floor };
  if (problem.jobs.length > EXACT_UP_TO) return { waves: improve(problem, ranked, floor) ?? ranked, floor };
  const waves = searchExactly(problem, ranked, floor) ?? ranked;
  return { waves, floor: waves.length };
}
