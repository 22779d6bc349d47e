import { filterMap, nth, unique } from "../../base/collections";
import { remember } from "../../base/memo";
import type { Contest, Entrant, Outcome } from "./contest";
import { type Dependency, type DependencyGraph, dependencyThrough, type Gate } from "./dependencies";
import { findConflict, isBroad, type Lock, locksOf, prefixOf } from "./locks";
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
  readonly decide: (contest: Contest) => Outcome;
}

/** `tasks` are siblings, in the order of the list. */
export function scheduleLevel(tasks: readonly Task[], context: LevelContext): Level {
  const { graph, cap, assumeDisjoint, decide } = context;
  const locks = tasks.map((task) => locksOf(task, assumeDisjoint));
  const numbersByIndex: number[] = [];
  tasks.forEach(({ index }, number) => (numbersByIndex[index] = number));
  const numberOf = ({ index }: Task): number | undefined => numbersByIndex[index];
  const { seats, waves, floor, dependencyDepth } = decide(toContest(tasks, locks, numberOf, context));

  const waveAfter = (task: Task): number => (seats[numberOf(task) ?? -1]?.wave ?? 0) + 1;
  const lastMembers = new Map<Gate, Task>();
  const lastOf = (gate: Gate): Task =>
    remember(lastMembers, gate, () => gate.members.reduce((a, b) => (waveAfter(b) > waveAfter(a) ? b : a)));
  const later = (a: Dependency, b: Dependency): Dependency => (waveAfter(b.to) > waveAfter(a.to) ? b : a);

  /** The first of its dependencies among those that are met last. */
  const lastDependencyOf = (task: Task): Dependency | undefined => {
    const direct = graph.directPrerequisitesOf(task);
    const gates = graph.gatesBefore(task);
    const all =
      gates.length > 0 ? direct.concat(gates.map((gate) => dependencyThrough(gate, task, lastOf(gate)))) : direct;
    return all.length > 0 ? all.reduce(later) : undefined;
  };

  // Waves are maximal, so a ready task that conflicts with nothing in the wave before found it full.
  const whyKeptOut = (ours: readonly Lock[], rival: number | undefined): Reason => {
    const conflict = rival === undefined ? undefined : findConflict(ours, nth(locks, rival));
    if (rival === undefined || !conflict) return { kind: "cap", cap };
    return { kind: "lock", rival: nth(tasks, rival), ours: conflict[0], theirs: conflict[1] };
  };

  const place = (number: number): Placement => {
    const task = nth(tasks, number);
    const ours = nth(locks, number);
    const { wave, rank, rival } = nth(seats, number);
    const dependency = lastDependencyOf(task);
    const readyIn = dependency ? waveAfter(dependency.to) : 0;
    let reason = FIRST;
    if (readyIn < wave) reason = whyKeptOut(ours, rival);
    else if (dependency) reason = { kind: "dependency", dependency };
    return { task, wave, readyIn, rank, locks: ours, reason };
  };
  return { waves: waves.map((wave) => wave.map(place)), floor, dependencyDepth };
}

const FIRST: Reason = { kind: "first" };

function toContest(
  tasks: readonly Task[],
  locks: readonly (readonly Lock[])[],
  numberOf: (task: Task) => number | undefined,
  { graph, cap, wanted }: LevelContext,
): Contest {
  const gateNumbers = new Map<Gate, number>();
  const numberOfGate = (gate: Gate): number => remember(gateNumbers, gate, () => tasks.length + gateNumbers.size);
  const numberOfTarget = ({ to }: Dependency): number | undefined => numberOf(to);
  const entrants = tasks.map((task, number): Entrant => {
    const own = nth(locks, number);
    const direct = unique(filterMap(graph.directPrerequisitesOf(task), numberOfTarget));
    const gates = graph.gatesBefore(task);
    return {
      prefixes: own.map(prefixOf),
      needs: gates.length > 0 ? unique(direct.concat(gates.map(numberOfGate))) : direct,
      isUnderWay: task.state === "under-way",
      priority: task.source.priority ?? 0,
      role: roleRank(task),
      dependants: graph.dependantCount(task),
      isWanted: wanted.size > 0 && wanted.has(task),
      isBroad: isBroad(own),
    };
  });
  const gates = [...gateNumbers.keys()].map(({ members }) => unique(filterMap(members, numberOf)));
  return { entrants, gates, cap };
}
