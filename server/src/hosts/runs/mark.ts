import { Refusal } from "../../base/refusal";
import { quote } from "../../base/text/words";
import { applyMark, recordOfTask, workersOf } from "../../runner";
import type { RunState, TaskMark } from "../../protocol/run";
import { changeRun } from "./changeRun";
import { stateOf } from "./look";
import { openRun, ownTaskKey, type RunTarget } from "./openRun";
import { processAtWork } from "../node/processes";
import { taskMeant } from "./taskMeant";

/** Says what git cannot know. A mark on an orchestrator goes to its subtasks. It begins a run if there is none. */
export async function markTask(target: RunTarget, id: string | undefined, mark: TaskMark): Promise<RunState> {
  const run = openRun(target);
  const warnings: string[] = [];
  await changeRun(
    run,
    ({ standing, record, facts }) => {
      const meant = taskMeant(standing, id, ownTaskKey(run, target.cwd));
      for (const task of workersOf(meant)) {
        const stored = recordOfTask(standing, task);
        const busy = processAtWork(stored);
        if (busy)
          throw new Refusal(`Process ${busy.pid} is at work on ${quote(task.id)}. Wait until it ends, or stop it.`);
        const found = facts.work.get(stored.key);
        if (mark === "done" && found && !found.isMerged && found.changes.length > 0)
          warnings.push(
            `The work of ${quote(task.id)} has not landed. To land it, mark the task as open and finish it.`,
          );
        if (task === meant || !task.done || (mark === "open" && meant.done))
          applyMark(record, task, stored, mark, facts, new Date().toISOString());
      }
    },
    {},
  );
  const state = await stateOf(run);
  return { ...state, warnings: [...warnings, ...state.warnings] };
}
