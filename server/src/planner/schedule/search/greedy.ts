import TinyQueue from "tinyqueue";
import { nth } from "../../../base/collections";
import { type Problem, stepAt, WaveLocks, type Waves } from "./problem";

const ascending = (a: number, b: number): number => a - b;

/**
 * Fills wave after wave with every ready job that fits, trying them in `order`. Backwards, it starts from the end.
 *
 * A refused job waits in the queue of the claim that was refused, and only the head of a queue is tried again. So
 * 10,000 jobs on one lock cost one try each, not one for each wave.
 */
export function fillWaves(problem: Problem, order: readonly number[], backwards = false): Waves {
  const { jobs, gates, cap } = problem;
  const [before, after] = backwards ? (["unlocks", "needs"] as const) : (["needs", "unlocks"] as const);
  const turnOf = new Int32Array(jobs.length);
  order.forEach((job, turn) => (turnOf[job] = turn));
  const unmet = [...jobs, ...gates].map((step) => step[before].length);
  const ready = new TinyQueue<number>([], ascending);
  order.forEach((job, turn) => {
    if (unmet[job] === 0) ready.push(turn);
  });

  const finish = (step: number): void => {
    for (const next of stepAt(problem, step)[after]) {
      if ((unmet[next] = nth(unmet, next) - 1) > 0) continue;
      if (next < jobs.length) ready.push(nth(turnOf, next));
      else finish(next);
    }
  };

  const locks = new WaveLocks(problem);
  const queues = new Map<number, TinyQueue<number>>();
  const queueOf = new Int32Array(jobs.length).fill(-1);
  const stalled = new Set<number>();
  const advance = (claim: number): void => {
    const turn = queues.get(claim)?.pop();
    if (turn === undefined) return;
    queueOf[turn] = claim;
    ready.push(turn);
  };

  const waves: Waves = [];
  while (ready.length > 0) {
    const wave: number[] = [];
    for (let turn = ready.pop(); turn !== undefined; turn = wave.length < cap ? ready.pop() : undefined) {
      const job = nth(order, turn);
      const refused = locks.refusedClaim(job);
      if (refused === undefined) {
        locks.take(job);
        wave.push(job);
      } else {
        const queue = queues.get(refused) ?? new TinyQueue<number>([], ascending);
        queue.push(turn);
        queues.set(refused, queue);
        stalled.add(refused);
      }
      const left = nth(queueOf, turn);
      if (left >= 0 && locks.isRefused(left)) stalled.add(left);
      else if (left >= 0) advance(left);
    }

    waves.push(wave);
    locks.clear();
    stalled.forEach(advance);
    stalled.clear();
    wave.forEach(finish);
  }
  return waves;
}
