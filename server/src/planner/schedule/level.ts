import { flatten, largest, nth } from "../../base/collections";
import { remember } from "../../base/memo";
import { type Dependency, type DependencyGraph, dependencyThrough, type Gate } from "./dependencies";
import { toProblem, yieldingToWorkUnderWay } from "./levelProblem";
import { findConflict, isBroad, type Lock, locksOf } from "./locks";
import { findWaves } from "./search";
import { chainLengths, WaveLocks } from "./search/problem";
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
    .map((task) => ({
      task,
      dependants: graph.dependantCount(task),
      role: roleRank(task),
      locks: locksOf(task, assumeDisjoint),
    }))
    .sort(
      (a, b) =>
        Number(b.task.state === "under-way") - Number(a.task.state === "under-way") ||
        (a.task.source.priority ?? 0) - (b.task.source.priority ?? 0) ||
        a.role - b.role ||
        b.dependants - a.dependants ||
        Number(wanted.has(b.task)) - Number(wanted.has(a.task)) ||
        Number(isBroad(a.locks)) - Number(isBroad(b.locks)) ||
        a.task.index - b.task.index,
    );
  const problem = toProblem(entrants, graph, cap);
  const { waves, floor } = findWaves(yieldingToWorkUnderWay(problem));

  const waveOf = new Map<Task, number>();
  waves.forEach((wave, index) => wave.forEach((rank) => waveOf.set(nth(entrants, rank).task, index)));
  const previousWave = new WaveLocks(problem);
  const waveAfter = (task: Task): number => (waveOf.get(task) ?? 0) + 1;
  const lastMembers = new Map<Gate, Task>();
  const lastOf = (gate: Gate): Task =>
    remember(lastMembers, gate, () => gate.members.reduce((a, b) => (waveAfter(b) > waveAfter(a) ? b : a)));
  const place = (rank: number, wave: number): Placement => {
    const { task, locks } = nth(entrants, rank);
    const gated = graph.gatesBefore(task).map((gate) => dependencyThrough(gate, task, lastOf(gate)));
    const prerequisites = graph.directPrerequisitesOf(task).concat(gated);
    const readyIn = largest(prerequisites.map(({ to }) => waveAfter(to)));
    const dependency = prerequisites.find(({ to }) => waveAfter(to) === wave);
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
