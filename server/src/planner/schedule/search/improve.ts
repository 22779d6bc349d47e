import { nth } from "../../../base/collections";
import { fillWaves } from "./greedy";
import { chainLengths, type Problem, type Waves } from "./problem";

/** Job placements that one search may spend. Steps and not time, so that equal input gives equal output. */
const STEPS = 12_000;

/**
 * Looks for a plan with fewer waves than `known`. Filling the waves again from the far end, in the order of the last
 * plan, can only close gaps; shuffling some rounds gets the search out of a rut.
 */
export function improve(problem: Problem, known: Waves, floor: number): Waves | undefined {
  const random = seededRandom();
  let best = known;
  let current = known;
  const consider = (waves: Waves): void => {
    if (waves.length <= current.length) current = waves;
    if (waves.length < best.length) best = waves;
  };

  consider(fillWaves(problem, mostConstrainedFirst(problem, known)));
  const rounds = Math.ceil(STEPS / (2 * problem.jobs.length));
  for (let round = 0; round < rounds && best.length > floor; round++) {
    const drift = (round % 4) * 1.5;
    const fromTheEnd = current
      .flatMap((wave, index) => {
        const key = index + drift * random();
        return wave.map((job) => ({ job, key: key + random() / 2 }));
      })
      .sort((a, b) => b.key - a.key)
      .map(({ job }) => job);
    consider(fillWaves(problem, fillWaves(problem, fromTheEnd, true).reverse().flat()));
  }
  return best === known ? undefined : best;
}

/** Longest chain of dependants first, then most contested locks. */
function mostConstrainedFirst(problem: Problem, known: Waves): number[] {
  const order = known.flat();
  const tails = chainLengths(problem, order.toReversed(), "unlocks");
  const demand = problem.enclosing.map(() => 0);
  for (const { holds, under } of problem.jobs)
    for (const lock of [...holds, ...under]) demand[lock] = nth(demand, lock) + 1;
  const contest = problem.jobs.map(({ holds }) => holds.reduce((sum, lock) => sum + nth(demand, lock), 0));
  return order.sort((a, b) => nth(tails, b) - nth(tails, a) || nth(contest, b) - nth(contest, a) || a - b);
}

/** Lehmer's generator: the same numbers on every machine. */
function seededRandom(): () => number {
  const modulus = 2 ** 31 - 1;
  let state = 1;
  return () => (state = (state * 48_271) % modulus) / modulus;
}
