import { nth } from "../../../base/collections";
import { remember } from "../../../base/memo";
import type { Claims } from "../locks";

/** A job or a gate. Its neighbours are numbers for `stepAt`. */
export interface Step {
  readonly needs: readonly number[];
  readonly unlocks: readonly number[];
}

/** A task, reduced to what the search needs. Jobs are numbered by rank, best first. */
export interface Job extends Claims, Step {
  /** It conflicts with every other job. */
  readonly alone: boolean;
  readonly isUnderWay: boolean;
}

export interface Problem {
  readonly jobs: readonly Job[];
  /** They stand between jobs and take no wave. Their numbers follow those of the jobs. */
  readonly gates: readonly Step[];
  /** For each lock, the locks that it lies under, outermost first. */
  readonly enclosing: readonly (readonly number[])[];
  readonly cap: number;
}

export type Waves = number[][];

export const stepAt = ({ jobs, gates }: Problem, step: number): Step => jobs[step] ?? nth(gates, step - jobs.length);

/** The same problem with every edge spelt out, for a small one. */
export function withoutGates(problem: Problem): Problem {
  const across = (job: Job, edges: keyof Step): number[] =>
    job[edges].flatMap((step) => (step < problem.jobs.length ? step : stepAt(problem, step)[edges]));
  const jobs = problem.jobs.map((job) => ({ ...job, needs: across(job, "needs"), unlocks: across(job, "unlocks") }));
  return { ...problem, jobs, gates: [] };
}

/** For each job, the weight of the heaviest chain that ends in it along `edges`. `order` must be topological for them. */
export function chainLengths(
  problem: Problem,
  order: readonly number[],
  edges: keyof Step,
  weight: (job: Job) => number = () => 1,
): number[] {
  const { jobs } = problem;
  const lengths = jobs.map(() => 0);
  const gateLengths = new Map<number, number>();
  const lengthOf = (step: number): number =>
    lengths[step] ?? remember(gateLengths, step, () => longestBefore(stepAt(problem, step)));
  const longer = (longest: number, step: number): number => Math.max(longest, lengthOf(step));
  const longestBefore = (step: Step): number => step[edges].reduce(longer, 0);
  order.forEach((index) => {
    const job = nth(jobs, index);
    lengths[index] = weight(job) + longestBefore(job);
  });
  return lengths;
}

/**
 * The locks taken in one wave. A claim is a lock and how it is wanted: `2 * lock` to hold it, `2 * lock + 1` to lie
 * under it. Holding excludes both; lying under a lock excludes only holding it.
 */
export class WaveLocks {
  private readonly refusedIn: Int32Array;
  private readonly refusedBy: Int32Array;
  private wave = 1;

  constructor(private readonly problem: { jobs: readonly Claims[]; enclosing: Problem["enclosing"] }) {
    this.refusedIn = new Int32Array(2 * problem.enclosing.length);
    this.refusedBy = new Int32Array(2 * problem.enclosing.length);
  }

  clear(): void {
    this.wave++;
  }

  take(job: number): void {
    const { holds, under } = nth(this.problem.jobs, job);
    for (const lock of holds) {
      this.refuse(2 * lock, job);
      this.refuse(2 * lock + 1, job);
    }
    for (const lock of under) this.refuse(2 * lock, job);
  }

  isRefused(claim: number): boolean {
    return this.refusedIn[claim] === this.wave;
  }

  /** The first claim of a job that the wave refuses. */
  refusedClaim(job: number): number | undefined {
    const { holds, under } = nth(this.problem.jobs, job);
    for (const lock of holds) if (this.isRefused(2 * lock)) return 2 * lock;
    for (const lock of under) if (this.isRefused(2 * lock + 1)) return 2 * lock + 1;
    return undefined;
  }

  /** A job of the wave that conflicts with this one. */
  rivalOf(job: number): number | undefined {
    const claim = this.refusedClaim(job);
    return claim === undefined ? undefined : this.refusedBy[claim];
  }

  private refuse(claim: number, job: number): void {
    if (this.isRefused(claim)) return;
    this.refusedIn[claim] = this.wave;
    this.refusedBy[claim] = job;
  }
}
