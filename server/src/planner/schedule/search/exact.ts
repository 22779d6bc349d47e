import { largest, nth, unique } from "../../../base/collections";
import { chainLengths, type Problem, WaveLocks, type Waves } from "./problem";

/** Sets of jobs are bit masks here. */
export const EXACT_UP_TO = 20;

const lowest = (set: number): number => 31 - Math.clz32(set & -set);
const setOf = (jobs: readonly number[]): number => jobs.reduce((set, job) => set | (1 << job), 0);

function size(set: number): number {
  let count = 0;
  for (; set; set &= set - 1) count++;
  return count;
}

function members(set: number): number[] {
  const jobs = [];
  for (; set; set &= set - 1) jobs.push(lowest(set));
  return jobs;
}

/** The best-ranked plan among those with the fewest waves, if it has fewer than `known`. */
export function searchExactly(problem: Problem, known: Waves, floor: number): Waves | undefined {
  const search = new Search(problem, known.flat());
  for (let count = floor; count < known.length; count++) {
    const waves = search.finish((1 << problem.jobs.length) - 1, count);
    if (waves) return waves.reverse().map(members);
  }
  return undefined;
}

class Search {
  private readonly cap: number;
  private readonly needs: number[];
  private readonly conflicts: number[];
  /** `longTails[n]`: the jobs that have a chain of at least n others after them. */
  private readonly longTails: number[];
  /** Sets of which no two jobs can share a wave. */
  private readonly cliques: number[];
  /** For each job, the better-ranked ones that could always take its place. */
  private readonly betters: number[];
  /** The most waves in which a set of remaining jobs is known not to fit. */
  private readonly failures = new Map<number, number>();

  constructor(problem: Problem, order: readonly number[]) {
    const { jobs, cap } = problem;
    const all = jobs.map((_, job) => job);
    const where = (test: (job: number) => boolean): number => setOf(all.filter(test));
    const locks = new WaveLocks(problem);
    this.cap = cap;
    this.needs = jobs.map((job) => setOf(job.needs));
    const conflicts = (this.conflicts = all.map((job) => {
      locks.clear();
      locks.take(job);
      return where((other) => other !== job && locks.refusedClaim(other) !== undefined);
    }));

    const descendants = all.map(() => 0);
    for (const job of order.toReversed()) {
      descendants[job] = nth(jobs, job).unlocks.reduce((set, next) => set | (1 << next) | nth(descendants, next), 0);
    }
    const tails = chainLengths(problem, order.toReversed(), "unlocks");
    this.longTails = Array.from({ length: largest(tails) }, (_, length) => where((job) => nth(tails, job) > length));

    const apart = all.map(
      (job) =>
        nth(conflicts, job) | nth(descendants, job) | where((other) => (nth(descendants, other) & (1 << job)) !== 0),
    );
    this.cliques = unique(all.map((job) => growClique(job, apart)));
    this.betters = all.map((job) =>
      where((other) => {
        const sameConflicts = ((nth(conflicts, job) ^ nth(conflicts, other)) & ~setOf([job, other])) === 0;
        return other < job && sameConflicts && (nth(descendants, job) & ~nth(descendants, other)) === 0;
      }),
    );
  }

  /** Waves for the `remaining` jobs, last wave first, if `count` are enough. */
  finish(remaining: number, count: number): number[] | undefined {
    if (remaining === 0) return [];
    if ((this.failures.get(remaining) ?? 0) >= count || this.cannotFit(remaining, count)) return undefined;
    const ready = setOf(members(remaining).filter((job) => (nth(this.needs, job) & remaining) === 0));
    // With no dependencies left the waves can be swapped, so the best job may as well go first.
    const urgent = ready === remaining ? ready & -ready : remaining & (this.longTails[count - 1] ?? 0);

    /** Tries every maximal wave. `passed` holds the jobs that were left out although they would still fit. */
    const choose = (wave: number, open: number, passed: number): number[] | undefined => {
      if ((urgent & ~(wave | open)) !== 0) return undefined;
      const isFull = size(wave) === this.cap;
      if (isFull || open === 0) {
        const rest =
          (urgent & ~wave) === 0 && (isFull || passed === 0) ? this.finish(remaining & ~wave, count - 1) : undefined;
        rest?.push(wave);
        return rest;
      }
      const canFill = size(wave | open) >= this.cap;
      if (!canFill && members(passed).some((job) => (nth(this.conflicts, job) & open) === 0)) return undefined;
      const job = lowest(open);
      const others = open & (open - 1);
      const fits = ~nth(this.conflicts, job);
      const yieldsToBetter = (nth(this.betters, job) & ready & ~wave) !== 0;
      return (
        (yieldsToBetter ? undefined : choose(wave | (1 << job), others & fits, passed & fits)) ??
        choose(wave, others, passed | (1 << job))
      );
    };

    const waves = choose(0, ready, 0);
    if (!waves) this.failures.set(remaining, count);
    return waves;
  }

  private cannotFit(remaining: number, count: number): boolean {
    return this.longTails.some((longTails, length) => {
      const jobs = remaining & longTails;
      const room = count - length;
      if (jobs === 0) return false;
      return room < 1 || size(jobs) > room * this.cap || this.cliques.some((clique) => size(jobs & clique) > room);
    });
  }
}

function growClique(first: number, neighbours: readonly number[]): number {
  let clique = 1 << first;
  for (let open = nth(neighbours, first); open;) {
    const keeps = (job: number): number => size(nth(neighbours, job) & open);
    const best = members(open).reduce((a, b) => (keeps(b) > keeps(a) ? b : a));
    clique |= 1 << best;
    open &= nth(neighbours, best);
  }
  return clique;
}
