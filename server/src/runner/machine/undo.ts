// Taking landed work back.
import { Refusal } from "../../base/refusal";
import { quote } from "../../base/text/words";
import { type Task, withAncestors } from "../../planner/schedule/task";
import { isWorker, workersOf } from "../scopes";
import type { Landing } from "../work";
import type { RunEvent } from "./events";
import { reopening } from "./identity";
import { prerequisiteGroupsOf } from "./landings";
import { heldAfterRevert } from "./observe";
import { inTurn, type Situation } from "./situation";
import type { Holder } from "./state";
import { entryOfTask } from "./taskStates";

export interface LandingToUndo {
  readonly key: string;
  readonly id: string;
  readonly commit: string;
}

/** A task's commit, and those of the landed tasks that depend on it, directly or not. The newest comes first. */
export function landingsToUndo(situation: Situation, meant: Task, history: readonly Landing[]): LandingToUndo[] {
  const { states, written } = situation;
  const landingOf = (task: Task): LandingToUndo[] => {
    const { key, id, phase } = entryOfTask(states, task);
    return phase.kind === "done" && phase.reason !== "merged" && phase.commit
      ? [{ key, id, commit: phase.commit }]
      : [];
  };
  if (!isWorker(meant))
    throw new Refusal(`${quote(meant.id)} is an orchestrator, whose subtasks are the work. Name one of those.`);
  if (landingOf(meant).length === 0)
    throw new Refusal(`No run has landed ${quote(meant.id)}, so there is no commit to revert.`);

  const reached = new Set([meant.id]);
  const waitsForReached = (task: Task): boolean =>
    withAncestors(task)
      .flatMap(prerequisiteGroupsOf)
      .flat()
      .flatMap(workersOf)
      .some(({ id }) => reached.has(id));
  const workers = written.tasks.filter(isWorker);
  for (let size = 0; size < reached.size;) {
    size = reached.size;
    for (const task of workers) if (!reached.has(task.id) && waitsForReached(task)) reached.add(task.id);
  }
  const places = new Map(history.map(({ commit }, index) => [commit, index]));
  const placeOf = ({ commit }: LandingToUndo): number => places.get(commit) ?? -1;
  const landings = workers.filter(({ id }) => reached.has(id)).flatMap(landingOf);
  return landings.toReversed().sort((a, b) => placeOf(b) - placeOf(a));
}

/** Nothing while the queue is busy. */
export const beginUndo = ({ journal }: Situation, landings: readonly LandingToUndo[], holder: Holder): RunEvent[] =>
  journal.queue.trial ? [] : [{ kind: "trialBegan", purpose: "undo", keys: landings.map(({ key }) => key), holder }];

/** Another call may have seen the reverts first. */
export const afterUndo = (situation: Situation, landings: readonly LandingToUndo[]): RunEvent[] =>
  inTurn(
    situation,
    landings.map(({ key, commit }) => ({ journal }) => {
      const entry = journal.tasks.get(key);
      if (!entry || entry.presence === "superseded") return [];
      const reopened = reopening(journal, entry, [commit]);
      return [reopened, heldAfterRevert(reopened.newKey, commit)];
    }),
  );
