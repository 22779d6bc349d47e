import {
  NO_FACTS,
  recordsInStep,
  recordsOfTasks,
  type RunFacts,
  runStateOf,
  standingOf,
} from "../../server/src/runner";
import { planOf } from "./engine";

export const WORKING = { work: { worktree: "/w", branch: "b", startCommit: "c" } };
export const LANDED = { landed: { changed: [] } };
export const FAILED = { ...WORKING, hasFailed: true, failure: { kind: "agent", text: "It broke." } };

const PATHS = { planFiles: ["tasks.md"], fromRoot: (path) => path };

/** A run without git. `stored` adds to the record of each task, and `found` to what git says of its work; both are by id. */
export function runOf(text, stored = {}, found = {}, options = {}) {
  const plan = planOf(text, options);
  const records = recordsInStep(plan.tasks, [], new Map());
  for (const record of records) Object.assign(record, structuredClone(stored[record.id]));
  const untouched = { hasWorktree: true, branch: "b", tip: "c", changes: [], unresolved: [], isMerged: false };
  const facts = {
    ...NO_FACTS,
    work: new Map(records.flatMap(({ id, key, work }) => (work ? [[key, { ...untouched, ...found[id] }]] : []))),
    busy: new Set(records.flatMap(({ id, key }) => (found[id]?.isBusy ? key : []))),
  };
  return viewOf(plan, records, facts, options);
}

function viewOf(plan, records, facts: RunFacts, options) {
  const record = { base: "main", tasks: records };
  const standing = standingOf(plan, records, facts);
  const state = runStateOf({ paths: PATHS, file: "tasks.md", list: 1, record }, standing, facts);
  return {
    plan,
    record,
    facts,
    standing,
    state,
    paths: PATHS,
    states: state.tasks.map((task) => `${task.id}:${task.state}`).join(" "),
    /** The run after the task file was saved as `text`, and a command stored its records. */
    edited(text) {
      const [next, copies] = [planOf(text, options), structuredClone(records)];
      return viewOf(next, recordsInStep(next.tasks, copies, recordsOfTasks(next, copies, facts)), facts, options);
    },
  };
}
