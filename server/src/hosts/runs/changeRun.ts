// Every change of a run's record goes through here: read, change and write under one lock.
import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { Refusal } from "../../base/refusal";
import {
  isDone,
  openWorkOf,
  recordsInStep,
  recordsOfTasks,
  RUN_RECORD_VERSION,
  type RunRecord,
  standingOf,
  type TaskRecord,
  type WorkRecord,
} from "../../runner";
import { git } from "../git/git";
import { pathFrom } from "../git/repository";
import { chooseBase } from "../git/base";
import { withLock } from "./locks";
import { type Look, readFacts } from "./look";
import { planOptionsOf, readPlan, requireRecord, type Run } from "./openRun";
import { readRecord, RECORD_FILE } from "./store";

const MOST_RENAMES = 100;

/** The new file has one name, which the lock guards, so a kill leaves at most one and the next write takes it away. */
async function writeRecord({ folder }: Run, record: RunRecord): Promise<void> {
  const path = join(folder, RECORD_FILE);
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${path}.new`, `${JSON.stringify(record, undefined, 2)}\n`, { flush: true });
  for (let attempt = 1; ; attempt++) {
    try {
      renameSync(`${path}.new`, path);
      return;
    } catch (error) {
      // Windows does not replace a file while a reader has it open.
      if (process.platform !== "win32" || attempt === MOST_RENAMES) throw error;
      await pause(20);
    }
  }
}

export const changeRecord = (run: Run, change: (record: RunRecord) => void): Promise<void> =>
  withLock(run.commonFolder, "records", () => {
    const record = requireRecord(run);
    change(record);
    return writeRecord(run, record);
  });

/** A field that is given as `undefined` is taken out. */
export const changeTask = (
  run: Run,
  key: string,
  fields: Partial<TaskRecord>,
  workFields?: Partial<WorkRecord>,
): Promise<void> =>
  changeRecord(run, ({ tasks }) => {
    const task = tasks.find((each) => each.key === key);
    if (task) Object.assign(task, fields);
    if (task?.work) Object.assign(task.work, workFields);
  });

export interface RunBeingChanged extends Look {
  /** It has a record for every task of the plan. */
  readonly record: RunRecord;
}

/**
 * Lets `change` decide on the present state of the run, and stores the record unless it throws. With `begin`, a run
 * that does not exist is begun.
 */
export function changeRun<Result>(
  run: Run,
  change: (look: RunBeingChanged) => Result | Promise<Result>,
  begin?: { readonly base?: string },
): Promise<Result> {
  return withLock(run.commonFolder, "records", async () => {
    const stored = begin ? readRecord(run.folder) : requireRecord(run);
    const before = JSON.stringify(stored);
    const runPlan = readPlan(run, stored);
    const record = stored ?? (await newRecord(run, begin?.base));
    const facts = await readFacts(run, record, runPlan, { skipsBusyTasks: true });
    const matches = recordsOfTasks(runPlan.plan, record.tasks, facts);
    const isIdle = record.tasks.every((task) => !openWorkOf(task) || isDone(task, facts));
    const isOver = record.tasks.every((task) => task.isAbsent ?? task.isDoneInFile ?? isDone(task, facts));
    const isNewPlan = isIdle && ![...matches.values()].some((task) => isDone(task, facts) || task.mark);
    if (stored && begin && (isOver || isNewPlan || (isIdle && begin.base !== undefined)))
      Object.assign(record, { base: await chooseBase(run, begin.base), startedAt: new Date().toISOString() });
    else if (begin?.base !== undefined && begin.base !== record.base)
      throw new Refusal(
        `This run lands on ${record.base}, and has work under way. To land on ${begin.base}, finish or end it first.`,
      );

    record.tasks = recordsInStep(runPlan.plan.tasks, record.tasks, matches);
    record.planOptions = planOptionsOf(run, stored);
    for (const { key, work } of record.tasks) {
      const found = facts.work.get(key);
      if (work && found?.tip) work.wasMerged = found.isMerged || undefined;
    }
    const result = await change({ ...runPlan, record, facts, standing: standingOf(runPlan.plan, record.tasks, facts) });
    if (JSON.stringify(record) !== before) await writeRecord(run, record);
    return result;
  });
}

async function newRecord(run: Run, base: string | undefined): Promise<RunRecord> {
  const version = await git(run.checkout, ["version"]);
  const [major = 0, minor = 0] = version.match(/\d+/g)?.map(Number) ?? [];
  if (major < 2 || (major === 2 && minor < 38))
    throw new Refusal(`A run needs git 2.38 or later for its trial merges, and this is ${version.trim()}.`);
  return {
    version: RUN_RECORD_VERSION,
    checkout: pathFrom(run.commonFolder, run.checkout),
    file: run.file,
    root: run.root,
    list: run.list,
    planOptions: {},
    base: await chooseBase(run, base),
    startedAt: new Date().toISOString(),
    tasks: [],
  };
}
