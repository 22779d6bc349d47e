import { nth } from "../../../base/collections";
import type { Claims } from "../locks";

/** A task, reduced to what the search needs. Jobs are numbered by rank, best first. */
export interface Job extends Claims {
  readonly needs: readonly number[];
  readonly unlocks: readonly number[];
  /** It conflicts with every other job. */
  readonly alone: boolean;
}

export interface Problem {
  readonly jobs: readonly Job[];
  /** For each lock, the locks that it lies under, outermost first. */
  readonly enclosing: readonly (readonly number[])[];
  readonly cap: number;
}

export type Waves = number[][];

/** For each job, the weight of the heaviest chain that ends in it along `edges`. `order` must be topological for them. */
export function chainLengths(
  { jobs }: Problem,
  order: readonly number[],
  edges: "needs" | "unlocks",
  weight: (job: Job) => number = () => 1,
): number[] {
  const lengths = jobs.map(() => 0);
  for (const index of order) {
    const job = nth(jobs, index);
    lengths[index] = weight(job) + job[edges].reduce((longest, other) => Math.max(longest, nth(lengths, other)), 0);
  }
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

  constructor(private readonly problem: Problem) {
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
