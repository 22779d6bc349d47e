import { filterMap, flatMap, nth, unique } from "../../base/collections";
import type { DependencyGraph, Gate } from "./dependencies";
import { type Lock, locksEverything, numberLocks } from "./locks";
import { type Problem, stepAt, WaveLocks } from "./search/problem";
import type { Task } from "./task";

export interface Entrant {
  readonly task: Task;
  readonly locks: readonly Lock[];
}

/** Reduces a group of siblings, best ranked first, to the numbers that the search works on. */
export function toProblem(entrants: readonly Entrant[], graph: DependencyGraph, cap: number): Problem {
  const tasks = entrants.map(({ task }) => task);
  const gates = unique(flatMap(tasks, (task) => graph.gatesBefore(task)));
  const numbers = new Map<Task | Gate, number>();
  for (const step of [...tasks, ...gates]) numbers.set(step, numbers.size);
  const numberOf = (step: Task | Gate): number | undefined => numbers.get(step);
  const numbered = (steps: readonly (Task | Gate)[], more: readonly Gate[] = []): number[] =>
    unique(filterMap(more.length > 0 ? steps.concat(more) : steps, numberOf));
  const { claims, enclosing } = numberLocks(entrants.map(({ locks }) => locks));
  return {
    jobs: entrants.map(({ task, locks }, rank) => ({
      holds: nth(claims, rank).holds,
      under: nth(claims, rank).under,
      needs: numbered(
        graph.directPrerequisitesOf(task).map(({ to }) => to),
        graph.gatesBefore(task),
      ),
      unlocks: numbered(
        graph.directDependantsOf(task).map(({ from }) => from),
        graph.gatesAfter(task),
      ),
      alone: locksEverything(locks),
      isUnderWay: task.state === "under-way",
    })),
    gates: gates.map(({ members, waiters }) => ({ needs: numbered(members), unlocks: numbered([...waiters.keys()]) })),
    enclosing,
    cap,
  };
}

/** Puts each ready job after the work under way that it overlaps, unless such work itself waits for it. */
export function yieldingToWorkUnderWay(problem: Problem): Problem {
  const underWay = [...problem.jobs.keys()].filter((job) => nth(problem.jobs, job).isUnderWay);
  if (underWay.length === 0) return problem;
  const held = new WaveLocks(problem);
  for (const job of underWay) held.take(job);
  // A set's iterator also visits what is added on the way.
  const awaited = new Set(underWay);
  for (const step of awaited) for (const need of stepAt(problem, step).needs) awaited.add(need);

  const jobs = problem.jobs.map((job) => ({ ...job, needs: [...job.needs], unlocks: [...job.unlocks] }));
  for (const [number, { needs }] of jobs.entries()) {
    const rival = needs.length > 0 || awaited.has(number) ? undefined : held.rivalOf(number);
    if (rival === undefined) continue;
    needs.push(rival);
    nth(jobs, rival).unlocks.push(number);
  }
  return { ...problem, jobs };
}
