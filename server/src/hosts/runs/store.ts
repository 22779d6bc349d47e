// Where runs are kept, and how they are read. The guard uses this, so it loads nothing heavy.
import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { Refusal } from "../../base/refusal";
import { RUN_RECORD_VERSION, type RunRecord, type TaskRecord } from "../../runner/record";
import type { Worktree } from "../git/repository";

export const RECORD_FILE = "run.json";

export const runsFolderOf = (commonFolder: string): string => join(commonFolder, "orchplan", "runs");

export const logOf = (runFolder: string, { key }: TaskRecord): string => join(runFolder, "logs", `${key}.log`);

export const checkoutOf = (commonFolder: string, { checkout }: RunRecord): string => resolve(commonFolder, checkout);

export class DamagedRecord extends Refusal {}

/** Nothing if there is no such run. */
export function readRecord(runFolder: string): RunRecord | undefined {
  const path = join(runFolder, RECORD_FILE);
  let record: Partial<Record<keyof RunRecord, unknown>> | null = null;
  try {
    record = JSON.parse(readFileSync(path, "utf8")) as object | null;
  } catch (error) {
    // A file manager may leave a file of its own among the folders of the runs.
    if (["ENOENT", "ENOTDIR"].includes((error as NodeJS.ErrnoException).code ?? "")) return undefined;
    if (!(error instanceof SyntaxError)) throw new Refusal(`cannot read ${path}: ${(error as Error).message}`);
  }
  if (typeof record?.version === "number" && record.version > RUN_RECORD_VERSION)
    throw new Refusal(
      `A newer OrchPlan began this run (${path} has version ${record.version}). Update to go on with it.`,
    );
  const texts = [record?.checkout, record?.file, record?.root, record?.base];
  const isWhole =
    record?.version === RUN_RECORD_VERSION &&
    texts.every((value) => typeof value === "string") &&
    Array.isArray(record.tasks) &&
    record.tasks.every((task: Partial<TaskRecord> | null) => typeof task?.key === "string");
  if (!isWhole)
    throw new DamagedRecord(
      `${path} is damaged. "orchplan end" with the task file forgets the run, and leaves its worktrees and branches.`,
    );
  return record as RunRecord;
}

export interface StoredRun {
  readonly folder: string;
  readonly record: RunRecord;
}

export function runFoldersOf(commonFolder: string): string[] {
  const runs = runsFolderOf(commonFolder);
  try {
    return readdirSync(runs).map((name) => join(runs, name));
  } catch {
    return [];
  }
}

function recordOrRefusal(folder: string): RunRecord | Refusal | undefined {
  try {
    return readRecord(folder);
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

/** Every run that can be read, so that one which cannot is in no other's way. */
export const storedRuns = (commonFolder: string): StoredRun[] =>
  runFoldersOf(commonFolder).flatMap((folder) => {
    const record = recordOrRefusal(folder);
    return record && !(record instanceof Refusal) ? { folder, record } : [];
  });

/** The runs whose record is damaged, or is of a later version. */
export const unreadableRuns = (commonFolder: string): { folder: string; refusal: Refusal }[] =>
  runFoldersOf(commonFolder).flatMap((folder) => {
    const refusal = recordOrRefusal(folder);
    return refusal instanceof Refusal ? { folder, refusal } : [];
  });

/** The task that a worktree belongs to. An agent's own worktree may have served finished tasks before. */
export function ownerOf({ top, commonFolder }: Worktree): (StoredRun & { task: TaskRecord }) | undefined {
  const owners = storedRuns(commonFolder).flatMap((run) =>
    run.record.tasks
      .filter(({ work, isSuperseded }) => work?.worktree === top && !isSuperseded)
      .map((task) => ({ ...run, task })),
  );
  return owners.find(({ task }) => !task.landed && task.mark !== "done") ?? owners[0];
}
