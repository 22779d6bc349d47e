import { appendTo, largest, nth } from "../../../base/collections";
import { chainLengths, type Job, type Problem } from "./problem";

/** A number of waves that no plan can beat. `order` is any topological order of the jobs. */
export function lowerBound(problem: Problem, order: readonly number[]): number {
  const { jobs, enclosing, cap } = problem;
  // A job that runs alone takes one wave of its own, so it is counted once and left out of the rest.
  const weight = (job: Job): number => (job.alone ? 0 : 1);
  const heads = chainLengths(problem, order, "needs", weight);
  const tails = chainLengths(problem, order.toReversed(), "unlocks", weight);
  const sharing = order.filter((job) => !nth(jobs, job).alone);

  /** At most `width` of `group` fit in a wave, and each has a chain before it and a chain after it. */
  const squeeze = (group: readonly number[], width: number): number => {
    const oneSided = (near: number[], far: number[]): number => {
      let lead = Infinity;
      const longestFirst = group.toSorted((a, b) => nth(far, b) - nth(far, a));
      return largest(
        longestFirst.map((job, index) => {
          lead = Math.min(lead, nth(near, job) - 1);
          return lead + Math.max(1, Math.ceil((index + 1) / width)) + nth(far, job) - 1;
        }),
      );
    };
    return Math.max(oneSided(heads, tails), oneSided(tails, heads));
  };

  const holders = new Map<number, number[]>();
  for (const job of sharing) for (const lock of nth(jobs, job).holds) appendTo(holders, lock, job);
  const lockBounds = [...holders].map(([lock, group]) => {
    const nested = nth(enclosing, lock).reduce(
      (count, outer) => count + (holders.get(outer)?.length ?? 0),
      group.length,
    );
    return Math.max(nested, group.length > 1 ? squeeze(group, 1) : 1);
  });
  const capBound = cap < sharing.length ? squeeze(sharing, cap) : 0;
  return jobs.length - sharing.length + Math.max(largest(heads), capBound, largest(lockBounds));
}
