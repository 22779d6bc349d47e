// The order in which `run` takes tasks up.
import { largest } from "../base/collections";
import { remember } from "../base/memo";
import { quote } from "../base/text/words";
import type { Gate } from "../planner/schedule/dependencies";
import { type Plan, replan } from "../planner/schedule/plan";
import { type Task, withAncestors } from "../planner/schedule/task";
import { recordOfTask } from "./decisions";
import type { RunFacts } from "./facts";
import { openWorkOf } from "./record";
import { isWorker } from "./scopes";
import { nextAmong, type Standing } from "./standing";

/** What `run` takes up next, best first: work of its own that nobody is at, then the ready tasks with the longest chains. */
export function tasksToRun(standing: Standing, facts: RunFacts): Task[] {
  const { plan } = standing;
  const resumable = plan.tasks.filter((task) => {
    const record = recordOfTask(standing, task);
    const isOpen = openWorkOf(record) && !record.hasFailed && !record.mark && (!task.done || record.awaitsLanding);
    return isOpen && record.belongsToRunner && !facts.busy.has(record.key) && !task.source.needsPerson;
  });
  return [...resumable, ...readyByChain(plan)];
}

function readyByChain(plan: Plan): Task[] {
  const chains = chainLengths(plan);
  const byId = new Map(plan.tasks.map((task) => [task.id, task]));
  return nextAmong(plan, ({ source }) => !source.needsPerson)
    .ready.toSorted((a, b) => (chains.get(b.id) ?? 0) - (chains.get(a.id) ?? 0))
    .flatMap(({ id }) => byId.get(id) ?? []);
}

/** The ids that `run` would have at work together, round by round, if every task took as long and none failed. */
export function roundsOf({ plan: first, records, failures }: Standing, jobs: number): string[][] {
  const isResumed = ({ id, state }: Task): boolean =>
    failures.has(id) || (state === "under-way" && records.get(id)?.belongsToRunner === true);
  const resumed = first.tasks.filter(isResumed);
  const rounds: string[][] = [];
  for (let plan = first; ;) {
    const limit = Math.min(jobs, plan.cap);
    const ids = [...resumed.splice(0, limit), ...readyByChain(plan)].slice(0, limit).map(({ id }) => id);
    if (ids.length === 0) return rounds;
    rounds.push(ids);
    plan = replan(plan, { states: new Map(ids.map((id) => [id, { state: "done" }])) });
  }
}

/** A sentence for each unfinished task that `run` will not touch. */
export const tasksLeftAlone = ({ plan, records }: Standing): string[] =>
  plan.tasks.filter(isWorker).flatMap((task) => {
    const record = records.get(task.id);
    const name = quote(task.id);
    if (task.done) return [];
    if (task.source.needsPerson) return `${name} needs a person, so it is left to you. Start it with "orchplan start".`;
    if (task.state !== "under-way" || (record?.work && record.belongsToRunner)) return [];
    return record?.work
      ? `${name} was started by hand, and an agent may be at work on it, so it is left alone. Finish it, or mark it as open to hand it over.`
      : `The file says that ${name} is under way, so it is left alone.`;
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
