// All that decides the waves of a group of siblings, with no task in it, so that it can be compared with an earlier one.
import { areEqual, flatten, largest, nth } from "../../base/collections";
import type { Generations } from "../../base/memo";
import { numberPrefixes } from "./locks";
import { EVERYTHING } from "./paths";
import { findWaves } from "./search";
import { chainLengths, type Problem, stepAt, WaveLocks } from "./search/problem";

export interface Entrant {
  /** Of its locks, sorted. */
  readonly prefixes: readonly string[];
  /** The numbers of the entrants and gates that it waits for, each once. */
  readonly needs: readonly number[];
  readonly isUnderWay: boolean;
  readonly priority: number;
  readonly role: number;
  readonly dependants: number;
  readonly isWanted: boolean;
  readonly isBroad: boolean;
}

export interface Contest {
  /** Numbered in the order of the list. */
  readonly entrants: readonly Entrant[];
  /** The members of each gate. The numbers of the gates follow those of the entrants. */
  readonly gates: readonly (readonly number[])[];
  readonly cap: number;
}

export interface Seat {
  readonly wave: number;
  readonly rank: number;
  /** An entrant of the wave before that conflicts with it. */
  readonly rival: number | undefined;
}

export interface Outcome {
  /** One for each entrant. */
  readonly seats: readonly Seat[];
  /** The entrants of each wave, in the order in which they are shown. */
  readonly waves: readonly (readonly number[])[];
  readonly floor: number;
  readonly dependencyDepth: number;
}

/** By the name of a level. */
export type KeptOutcomes = Generations<string, { readonly contest: Contest; readonly outcome: Outcome }>;

export function outcomeOf(contest: Contest, name: string, kept: KeptOutcomes | undefined): Outcome {
  const known = kept?.get(name);
  const decided = known && isSameContest(known.contest, contest) ? known : { contest, outcome: decide(contest) };
  kept?.set(name, decided);
  return decided.outcome;
}

const isSameContest = (a: Contest, b: Contest): boolean =>
  a.cap === b.cap &&
  areEqual(a.entrants, b.entrants, isSameEntrant) &&
  areEqual(a.gates, b.gates, (ours, theirs) => areEqual(ours, theirs));

const isSameEntrant = (a: Entrant, b: Entrant): boolean =>
  byPrecedence(a, b) === 0 && areEqual(a.needs, b.needs) && areEqual(a.prefixes, b.prefixes);

/** It reads every field but `prefixes` and `needs`, which `isSameEntrant` relies on. */
const byPrecedence = (a: Entrant, b: Entrant): number =>
  Number(b.isUnderWay) - Number(a.isUnderWay) ||
  a.priority - b.priority ||
  a.role - b.role ||
  b.dependants - a.dependants ||
  Number(b.isWanted) - Number(a.isWanted) ||
  Number(a.isBroad) - Number(b.isBroad);

function decide(contest: Contest): Outcome {
  const { entrants } = contest;
  const byRank = entrants.map((_, number) => number).sort((a, b) => byPrecedence(nth(entrants, a), nth(entrants, b)));
  const problem = toProblem(contest, byRank);
  const { waves, floor } = findWaves(yieldingToWorkUnderWay(problem));

  const seats = new Array<Seat>(entrants.length);
  const previousWave = new WaveLocks(problem);
  waves.forEach((ranks, wave) => {
    ranks.forEach((rank) => {
      const rival = previousWave.rivalOf(rank);
      seats[nth(byRank, rank)] = { wave, rank, rival: rival === undefined ? undefined : byRank[rival] };
    });
    previousWave.clear();
    ranks.forEach((rank) => previousWave.take(rank));
  });

  const asShown = (a: number, b: number): number => nth(entrants, a).role - nth(entrants, b).role || a - b;
  return {
    seats,
    waves: waves.map((ranks) => ranks.map((rank) => nth(byRank, rank)).sort(asShown)),
    floor,
    dependencyDepth: largest(chainLengths(problem, flatten(waves), "needs")),
  };
}

/** The search numbers its jobs by rank, and compares no text. */
function toProblem({ entrants, gates: members, cap }: Contest, byRank: readonly number[]): Problem {
  const ranks = new Int32Array(entrants.length);
  byRank.forEach((number, rank) => (ranks[number] = rank));
  // A gate lies past the ranks, and keeps its number.
  const stepOf = (number: number): number => (number < ranks.length ? nth(ranks, number) : number);
  const { claims, enclosing } = numberPrefixes(entrants.map(({ prefixes }) => prefixes));
  const jobs = byRank.map((number) => {
    const { needs, prefixes, isUnderWay } = nth(entrants, number);
    const { holds, under } = nth(claims, number);
    const unlocks: number[] = [];
    return { holds, under, needs: needs.map(stepOf), unlocks, alone: prefixes[0] === EVERYTHING, isUnderWay };
  });
  const gates = members.map((numbers) => ({ needs: numbers.map(stepOf), unlocks: new Array<number>() }));
  const steps = [...jobs, ...gates];
  steps.forEach(({ needs }, step) => needs.forEach((need) => nth(steps, need).unlocks.push(step)));
  return { jobs, gates, enclosing, cap };
}

/** Puts each ready job after the work under way that it overlaps, unless such work itself waits for it. */
function yieldingToWorkUnderWay(problem: Problem): Problem {
  if (!problem.jobs.some(({ isUnderWay }) => isUnderWay)) return problem;
  const underWay = [...problem.jobs.keys()].filter((job) => nth(problem.jobs, job).isUnderWay);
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
