// OpenClaw's record of runs. Its gateway lists it inside each job; versions before 2026.6 keep it in files.
import { Refusal } from "../../base/refusal";
import { attempt, readIfPossible } from "../files";
import type { Machine } from "../machine";
import { parseJson, parseJsonWithComments } from "../reading/json";
import { readRecord, UnreadableRecord } from "../reading/record";
import { entriesAt, textAt, timeAt, valueAt } from "../reading/values";
import type { RunHistory, TaskRun } from "../task";
import type { Inventory } from "./owner";

/** The lines at the end of a run log that are read, which is more than a report shows. */
const LOGGED_RUNS = 20;

export interface JobState {
  /** Undefined when it could not be read, and so proves nothing about missed runs. */
  readonly state: unknown;
  readonly updatedAt?: number;
  readonly loggedRuns: readonly TaskRun[];
}

export type StateReader = (id: string, job: unknown) => JobState;

function runOf(at: number | undefined, status: string | undefined, error: string | undefined): TaskRun[] {
  const outcome = status === "ok" ? "succeeded" : status === "error" ? "failed" : "fired";
  const evidence = `OpenClaw records it as ${status ?? "started"}${error && status !== "ok" ? `: ${error}` : ""}`;
  return at ? [{ at, outcome, evidence }] : [];
}

/** The gateway is not asked for `cron runs`, since that would cost a call for each job. */
export const stateInJob: StateReader = (_, job) => ({
  state: valueAt(job, "state"),
  updatedAt: timeAt(job, "updatedAtMs"),
  loggedRuns: [],
});

function runsInLog(machine: Machine, file: string): TaskRun[] {
  const lines = readIfPossible(machine, file)?.text.trimEnd().split("\n") ?? [];
  return lines.slice(-LOGGED_RUNS).flatMap((text) => {
    const entry = attempt(() => parseJson({ file, text }));
    if (entry instanceof Refusal) return [];
    const { value } = entry;
    return runOf(timeAt(value, "runAtMs") ?? timeAt(value, "ts"), textAt(value, "status"), textAt(value, "error"));
  });
}

/** Reads `jobs-state.json` and `runs/` in OpenClaw's cron folder. The oldest versions keep the state in the job. */
export function stateInFiles(machine: Machine, inventory: Inventory, folder: string): StateReader {
  const file = machine.path.join(folder, "jobs-state.json");
  const record = machine.stat(file) && readRecord(machine, file, parseJsonWithComments);
  if (record) inventory.looked(file);
  if (record instanceof UnreadableRecord) {
    inventory.limit(`OpenClaw's runs in ${file} were not seen: ${record.message}.`);
    return () => ({ state: undefined, loggedRuns: [] });
  }
  return (id, job) => {
    const holder = valueAt(record?.value, "jobs", id) ?? job;
    const log = machine.path.join(folder, "runs", `${machine.path.basename(id)}.jsonl`);
    // Where the state has a file of its own, each job is left with an empty one, which proves nothing.
    const state = entriesAt(holder, "state").length > 0 ? valueAt(holder, "state") : undefined;
    return { state, updatedAt: timeAt(holder, "updatedAtMs"), loggedRuns: runsInLog(machine, log) };
  };
}

/** When the job was last changed by a person, if that is known. The end of a run moves the stamp too. */
export function editTimeOf({ state, updatedAt }: JobState): number | undefined {
  const ranUntil = (timeAt(state, "lastRunAtMs") ?? 0) + Number(valueAt(state, "lastDurationMs") ?? 0) + 1000;
  return updatedAt && updatedAt > ranUntil ? updatedAt : undefined;
}

export function historyOf(job: unknown, jobState: JobState): RunHistory {
  const { state, loggedRuns } = jobState;
  const status = textAt(state, "lastRunStatus") ?? textAt(state, "lastStatus");
  const [last] = runOf(timeAt(state, "lastRunAtMs"), status, textAt(state, "lastError"));
  const earlier = loggedRuns.filter(({ at = 0 }) => at < (last?.at ?? Infinity));
  const logIsCurrent = earlier.length < loggedRuns.length;
  return {
    runs: last ? [...earlier, last] : earlier,
    records: state === undefined ? undefined : logIsCurrent ? "every" : "last",
    activeSince: editTimeOf(jobState) ?? timeAt(job, "createdAtMs"),
    runningSince: timeAt(state, "runningAtMs"),
  };
}
