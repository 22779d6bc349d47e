// The order in which `run` takes tasks up.
import { largest, unique } from "../../base/collections";
import { remember } from "../../base/memo";
import { quote } from "../../base/text/words";
import type { Gate } from "../../planner/schedule/dependencies";
import { type Plan, replan } from "../../planner/schedule/plan";
import { type Task, withAncestors } from "../../planner/schedule/task";
import { isWorker } from "../scopes";
import { isActive, isByHand, isUnbegun, waitsForPerson } from "./entries";
import { entryOfTask, nextAmong, type TaskStates } from "./taskStates";

/** The ready tasks, those with the longest chains first. */
export function readyByChain(plan: Plan, mayStart: (task: Task) => boolean = () => true): Task[] {
  const { ready } = nextAmong(plan, (task) => !task.source.needsPerson && mayStart(task));
  const chains = ready.length > 1 ? chainLengths(plan) : new Map<string, number>();
  const byId = new Map(plan.tasks.map((task) => [task.id, task]));
  return ready
    .toSorted((a, b) => (chains.get(b.id) ?? 0) - (chains.get(a.id) ?? 0))
    .flatMap(({ id }) => byId.get(id) ?? []);
}

/** What would be ready once the tasks that are in hand have landed. */
export function comingNext({ plan, entries }: TaskStates): Task[] {
  const inHand = [...entries].filter(([, { phase }]) => isActive(phase) && !isUnbegun(phase));
  if (inHand.length === 0) return [];
  return readyByChain(replan(plan, { states: new Map(inHand.map(([id]) => [id, { state: "done" }])) }));
}

/** The ids that `run` would have at work together, round by round, if every task took as long and none failed. */
export function roundsOf(states: TaskStates, jobs: number): string[][] {
  const limit = Math.min(jobs, states.written.cap);
  const resumed = states.plan.tasks.filter((task) =>
    ["failed", "stopped"].includes(entryOfTask(states, task).phase.kind),
  );
  const rounds: string[][] = [];
  let { plan } = states;
  // An agent's place is free before its work has landed, so what was ready by then gets it first.
  let passedOver = resumed.map(({ id }) => id);
  for (;;) {
    const ready = unique([...passedOver, ...readyByChain(plan).map(({ id }) => id)]);
    if (ready.length === 0) return rounds;
    const ids = ready.slice(0, limit);
    passedOver = ready.slice(limit);
    rounds.push(ids);
    plan = replan(plan, { states: new Map(ids.map((id) => [id, { state: "done" }])) });
  }
}

/** A sentence for each unfinished task that `run` will not touch. */
export const tasksLeftAlone = (states: TaskStates): string[] =>
  states.plan.tasks.filter(isWorker).flatMap((task) => {
    const { phase } = entryOfTask(states, task);
    const name = quote(task.id);
    if (task.done || waitsForPerson(phase)) return [];
    if (task.source.needsPerson) return `${name} needs a person, so it is left to you. Start it with "orchplan start".`;
    if (task.state !== "under-way") return [];
    if (isUnbegun(phase)) return `The file says that ${name} is under way, so it is left alone.`;
    return isByHand(phase)
      ? `${name} was started by hand, and an agent may be at work on it, so it is left alone. Finish it, or mark it as open to hand it over.`
      : [];
  });

/** For each unfinished task, how many tasks the longest chain from it to the end of the plan has. */
function chainLengths({ tasks, graph }: Plan): Map<string, number> {
  const after = new Map<Task | Gate, number>();
  const longestOf = (step: Task | Gate, lengths: () => number[]): number =>
    remember(after, step, () => {
      // A cycle finds this, and ends there.
      after.set(step, 0);
      return largest(lengths());
    });
  // Later tasks go first, which keeps the recursion shallow in a list that is written in order.
  const lengthAfter = (task: Task): number =>
    longestOf(task, () => [
      ...graph.directDependantsOf(task).map(({ from }) => 1 + lengthAfter(from)),
      ...graph.gatesAfter(task).map((gate) => 1 + longestOf(gate, () => [...gate.waiters.keys()].map(lengthAfter))),
    ]);
  return new Map(
    tasks.toReversed().map((task) => [task.id, withAncestors(task).reduce((sum, each) => sum + lengthAfter(each), 1)]),
  );
}
