// What `start`, `mark` and `finish` decide before they touch anything.
import { Refusal } from "../base/refusal";
import { quote, series, shorten } from "../base/text/words";
import type { TaskFailure, TaskMark } from "../protocol/run";
import { requireTask } from "../planner/output/explanation";
import type { ProjectFiles } from "../planner/project/projectFiles";
import { type Task, withAncestors } from "../planner/schedule/task";
import { type EditRules, strayFinder } from "./editRules";
import type { Change, RunFacts } from "./facts";
import { openWorkOf, type RunRecord, safeName, type TaskRecord } from "./record";
import { workersOf } from "./scopes";
import { isDone, nextAmong, nextWorkers, reasonToWait, type Standing } from "./standing";

const MOST_NAMED_STRAYS = 20;
const LONGEST_SUBJECT = 72;

/** For a standing whose records are in step with the plan. */
export function recordOfTask({ records }: Standing, { id }: Pick<Task, "id">): TaskRecord {
  const record = records.get(id);
  if (!record) throw new RangeError(`No record for ${id}`);
  return record;
}

/** Without ids, every ready task and those that lost their worktree. A named task that cannot start is refused. */
export function tasksToStart(standing: Standing, facts: RunFacts, ids: readonly string[]): Task[] {
  const { plan, failures } = standing;
  if (ids.length === 0) {
    const ready = nextWorkers(plan).ready.map(({ id }) => id);
    const lost = [...failures.keys()].filter((id) => !recordOfTask(standing, { id }).hasFailed);
    return [...lost, ...ready].map((id) => requireTask(plan, id));
  }
  const named = ids.map((id) => requireTask(plan, id));
  const wanted = new Set(named.flatMap(workersOf).map(({ id }) => id));
  const upcoming = nextAmong(plan, ({ id }) => wanted.has(id));
  const obstacleOf = (task: Task): string | undefined => {
    const record = recordOfTask(standing, task);
    const work = openWorkOf(record);
    if (task.done) return "It is done.";
    if (facts.busy.has(record.key)) return "A process is at work on it.";
    if (failures.has(task.id)) return undefined;
    if (task.state === "under-way") return work && `It is running already, in ${work.worktree}.`;
    return upcoming.ready.some(({ id }) => id === task.id) ? undefined : reasonToWait(upcoming, task);
  };
  const chosen = named.flatMap((task) => {
    const workers = workersOf(task);
    const startable = workers.filter((worker) => obstacleOf(worker) === undefined);
    if (startable.length > 0) return startable;
    throw new Refusal(`${quote(task.id)} cannot start. ${obstacleOf(workers.find(({ done }) => !done) ?? task) ?? ""}`);
  });
  return [...new Set(chosen)];
}

/** Changes the records. No work is deleted: a finished task that is reopened leaves its old worktree to `end`. */
export function applyMark(
  run: RunRecord,
  task: Task,
  record: TaskRecord,
  mark: TaskMark,
  facts: RunFacts,
  now: string,
): void {
  const name = quote(task.id);
  const hasLanded = isDone({ ...record, mark: undefined }, facts);
  if (mark === "done") {
    if (!task.done) Object.assign(record, { mark, hasFailed: undefined, endedAt: now });
  } else if (record.isDoneInFile && !openWorkOf(record)) {
    throw new Refusal(`The task file says that ${name} is done, and OrchPlan never writes to it. Change it there.`);
  } else if (hasLanded) {
    if (mark === "held")
      throw new Refusal(`${name} is done, so there is nothing to hold. To do it again, mark it as open.`);
    const { id, title, idIsImplied } = record;
    record.isSuperseded = record.isAbsent = true;
    run.tasks.push({
      key: safeName(record.key, (key) => run.tasks.some((each) => each.key === key)),
      id,
      title,
      idIsImplied,
    });
  } else if (mark === "held") {
    Object.assign(record, { mark, endedAt: undefined });
  } else {
    if (task.state === "held" && !record.mark && !record.work && !record.hasFailed)
      throw new Refusal(`The task file holds ${name} back, and OrchPlan never writes to it. Change it there.`);
    // Lifting a hold gives the worktree back to whoever had it. Opening a running or failed task hands it to `run`.
    const belongsToRunner = record.mark ? record.belongsToRunner : true;
    Object.assign(record, { mark: undefined, hasFailed: undefined, endedAt: undefined, belongsToRunner });
  }
}

/** Why changes may not land, as far as the scope goes. */
export function scopeFailure(
  task: Task,
  rules: EditRules,
  files: ProjectFiles,
  changes: readonly Change[],
): TaskFailure | undefined {
  if (changes.length === 0 && rules.isEnforced && task.role !== "checkpoint")
    return { kind: "empty", text: "It changed no file. Do the work, or mark the task as done if it needs no change." };
  const strayAt = strayFinder(rules, files);
  const strays = changes.flatMap(({ path }) => strayAt(path) ?? []);
  if (strays.length === 0) return undefined;
  const paths = series(
    strays.map(({ path }) => path),
    "and",
    MOST_NAMED_STRAYS,
  );
  return {
    kind: "stray",
    text: `It changed ${paths}, outside its scope. Take that back, or have the scope widened in the checkout where the run began.`,
    output: strays
      .slice(0, MOST_NAMED_STRAYS)
      .map(({ path, text }) => `${path}: ${text}`)
      .join("\n"),
  };
}

/** The task's validation, and that of each orchestrator whose last open subtask it is. */
export const validationOf = (task: Task): string[] =>
  withAncestors(task)
    .filter((each) => workersOf(each).every((worker) => worker === task || worker.done))
    .flatMap(({ source }) => source.validation.map(({ value }) => value));

export function commitMessageOf({ id, title }: Task, template = "{id}: {title}"): string {
  const oneLine = (text: string): string => text.replace(/[\s\p{Cc}]+/gu, " ").trim();
  const values = { "{id}": oneLine(id), "{title}": oneLine(title).replace(/\.$/, "") };
  const [subject = "", ...body] = template
    .replace(/\{(id|title)\}/g, (name) => values[name as keyof typeof values])
    .split("\n");
  const whole = subject.length > LONGEST_SUBJECT ? ["", subject] : [];
  return `${[shorten(subject, LONGEST_SUBJECT), ...whole, ...body].join("\n")}\n`;
}
