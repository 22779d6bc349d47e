import { type Task, withAncestors } from "../planner/schedule/task";
import { workersOf } from "./scopes";

/** The task's validation, and that of each orchestrator whose last open subtask it is. */
export const validationOf = (task: Task): string[] =>
  withAncestors(task)
    .filter((each) => workersOf(each).every((worker) => worker === task || worker.done))
    .flatMap(({ source }) => source.validation.map(({ value }) => value));
