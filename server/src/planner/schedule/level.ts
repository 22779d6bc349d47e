import { filterMap, flatten, largest, nth, unique } from "../../base/collections";
import type { Dependency, DependencyGraph } from "./dependencies";
import { findConflict, type Lock, locksEverything, locksOf, numberLocks } from "./locks";
import { findWaves } from "./search";
import { chainLengths, type Problem, WaveLocks } from "./search/problem";
import { roleRank, type Task } from "./task";

/** Why a task is not one wave earlier. */
export type Reason =
  | { readonly kind: "first" }
  | { readonly kind: "dependency"; readonly dependency: Dependency }
  | { readonly kind: "lock"; readonly rival: Task; readonly ours: Lock; readonly theirs: Lock }
  | { readonly kind: "cap"; readonly cap: number };

export interface Placement {
  readonly task: Task;
  /** From 0, among the waves of its own level. */
  readonly wave: number;
  /** The first wave in which its dependencies were met. */
  readonly readyIn: number;
  /** From 0; the lower wins a contested place. */
  readonly rank: number;
  readonly locks: readonly Lock[];
  readonly reason: Reason;
}

/** The waves of one group of siblings. */
export interface Level {
  readonly waves: readonly (readonly Placement[])[];
  /** No plan has fewer waves. Where it equals their number, this plan is proven the shortest. */
  readonly floor: number;
  /** The waves that the dependencies alone would need. */
  readonly dependencyDepth: number;
}

export interface LevelContext {
  readonly graph: DependencyGraph;
  readonly cap: number;
  readonly assumeDisjoint: boolean;
  /** The tasks that another names in `related_to`. */
  readonly wanted: ReadonlySet<Task>;
}

export function scheduleLevel(tasks: readonly Task[], { graph, cap, assumeDisjoint, wanted }: LevelContext): Level {
  const entrants = tasks
    .map((task) => {
      const dependants = unique(graph.waitsOn(task).map(({ from }) => from));
      return { task, dependants, role: roleRank(task), locks: locksOf(task, assumeDisjoint) };
    })
    .sort(
      (a, b) =>
        (a.task.source.priority ?? 0) - (b.task.source.priority ?? 0) ||
        a.role - b.role ||
        b.dependants.length - a.dependants.length ||
        Number(wanted.has(b.task)) - Number(wanted.has(a.task)) ||
        Number(locksEverything(a.locks)) - Number(locksEverything(b.locks)) ||
        a.task.index - b.task.index,
    );
  const ranks = new Map<Task, number>();
  entrants.forEach(({ task }, rank) => ranks.set(task, rank));
  const ranksOf = (others: readonly Task[]): number[] => filterMap(others, (task) => ranks.get(task));
  const { claims, enclosing } = numberLocks(entrants.map(({ locks }) => locks));
  const jobs = entrants.map(({ task, dependants, locks }, rank) => ({
    holds: nth(claims, rank).holds,
    under: nth(claims, rank).under,
    needs: ranksOf(unique(graph.waitsOf(task).map(({ to }) => to))),
    unlocks: ranksOf(dependants),
    alone: locksEverything(locks),
  }));
  const problem: Problem = { jobs, enclosing, cap };
  const { waves, floor } = findWaves(problem);

  const waveOf = new Map<Task, number>();
  waves.forEach((wave, index) => wave.forEach((rank) => waveOf.set(nth(entrants, rank).task, index)));
  const previousWave = new WaveLocks(problem);
  const place = (rank: number, wave: number): Placement => {
    const { task, locks } = nth(entrants, rank);
    const readyAfter = ({ to }: Dependency): number => (waveOf.get(to) ?? 0) + 1;
    const readyIn = largest(graph.waitsOf(task).map(readyAfter));
    const dependency = graph.waitsOf(task).find((each) => readyAfter(each) === wave);
    const rival = readyIn < wave ? entrants[previousWave.rivalOf(rank) ?? entrants.length] : undefined;
    const conflict = rival && findConflict(locks, rival.locks);
    // Waves are maximal, so a ready task that conflicts with nothing in the wave before found it full.
    let reason: Reason = wave === 0 ? { kind: "first" } : { kind: "cap", cap };
    if (dependency) reason = { kind: "dependency", dependency };
    else if (conflict) reason = { kind: "lock", rival: rival.task, ours: conflict[0], theirs: conflict[1] };
    return { task, wave, readyIn, rank, locks, reason };
  };

  return {
    waves: waves.map((wave, index) => {
      const placements = wave.map((rank) => place(rank, index));
      previousWave.clear();
      for (const rank of wave) previousWave.take(rank);
      return placements.sort((a, b) => roleRank(a.task) - roleRank(b.task) || a.task.index - b.task.index);
    }),
    floor,
    dependencyDepth: largest(chainLengths(problem, flatten(waves), "needs")),
  };
}
