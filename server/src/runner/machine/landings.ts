// Which commits on the base count as the work of which tasks.
import { groupBy } from "../../base/collections";
import { remember } from "../../base/memo";
import { type Task, withAncestors } from "../../planner/schedule/task";
import { isWorker, workersOf } from "../scopes";
import type { Landing } from "../work";
import { digestOf, type Situation } from "./situation";

/** Stands for a task that is not done, and so comes after every commit. */
const NEVER = Infinity;
/** Stands for a task that only the file calls done. */
const BEFORE_ALL = -1;

/**
 * The last landing of each task's text. The same words in a later feature are other work, so a landing counts only if
 * the task's dependencies were done before it.
 */
export function landingsThatCount(situation: Situation, landings: readonly Landing[]): Map<Task, Landing> {
  const { written, states } = situation;
  const byDigest = groupBy(landings.entries(), ([, { digest }]) => digest);
  const twins = groupBy(written.tasks.filter(isWorker), (task) => digestOf(situation, task));
  const counting = new Map<Task, [number, Landing][]>();

  const landingsOf = (task: Task): [number, Landing][] =>
    remember(counting, task, () => {
      // A cycle finds this, and ends there.
      counting.set(task, []);
      const digest = digestOf(situation, task);
      // An implied id changes when the list is reordered.
      const isNamedByText = !task.source.id && twins.get(digest)?.length === 1;
      const own = (byDigest.get(digest) ?? []).filter(([, { id }]) => isNamedByText || id === task.id);
      if (own.length === 0) return [];
      const readyAfter = latestOf(withAncestors(task).flatMap(prerequisiteGroupsOf));
      return own.filter(([index]) => index > readyAfter);
    });
  const doneAt = (task: Task): number => landingsOf(task)[0]?.[0] ?? (task.done ? BEFORE_ALL : NEVER);
  // Tasks that wait for one phase share its array of members.
  const groups = new Map<readonly Task[], number>();
  const latestOf = (prerequisites: readonly (readonly Task[])[]): number =>
    prerequisites
      .map((group) => remember(groups, group, () => group.flatMap(workersOf).map(doneAt).reduce(later, BEFORE_ALL)))
      .reduce(later, BEFORE_ALL);

  const found = new Map<Task, Landing>();
  for (const task of written.tasks.filter(isWorker)) {
    const [, landing] = landingsOf(task).at(-1) ?? [];
    if (landing && !states.entries.get(task.id)?.disregarded.includes(landing.commit)) found.set(task, landing);
  }
  return found;
}

const later = (first: number, second: number): number => Math.max(first, second);

export const prerequisiteGroupsOf = ({ dependsOn, follows, awaitedGroups }: Task): (readonly Task[])[] => [
  dependsOn.flatMap(({ targets }) => targets),
  follows,
  ...awaitedGroups.map(({ members }) => members),
];
