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

/** One run, as a job's state and the run log both tell it. */
interface RunRecord {
  readonly at?: number;
  readonly status?: string;
  readonly error?: string;
  readonly deliveryStatus?: string;
  readonly deliveryError?: string;
  /** Why there was nothing to send. */
  readonly suppression?: string;
}

function resultOf({ status, error, deliveryStatus, deliveryError, suppression }: RunRecord): Omit<TaskRun, "at"> {
  const recorded = `OpenClaw records it as ${status ?? "started"}`;
  if (status !== "ok")
    return { outcome: status === "error" ? "failed" : "fired", evidence: error ? `${recorded}: ${error}` : recorded };
  if (deliveryStatus === "delivered" || suppression) return { outcome: "succeeded", evidence: recorded };
  if (deliveryError) return { outcome: "failed", evidence: `its message was not delivered: ${deliveryError}` };
  // Older versions record a run that had nothing to say just as they do a message that was lost.
  return deliveryStatus === "not-delivered"
    ? { outcome: "fired", evidence: "no message was delivered, and OpenClaw does not say why" }
    : { outcome: "succeeded", evidence: recorded };
}

const runOf = (record: RunRecord): TaskRun[] => (record.at ? [{ at: record.at, ...resultOf(record) }] : []);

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
    return runOf({
      at: timeAt(value, "runAtMs") ?? timeAt(value, "ts"),
      status: textAt(value, "status"),
      error: textAt(value, "error"),
      deliveryStatus: textAt(value, "deliveryStatus"),
      deliveryError: textAt(value, "deliveryError"),
      suppression: textAt(value, "deliverySuppressionReason"),
    });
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
  const [last] = runOf({
    at: timeAt(state, "lastRunAtMs"),
    status: textAt(state, "lastRunStatus") ?? textAt(state, "lastStatus"),
    error: textAt(state, "lastError"),
    deliveryStatus: textAt(state, "lastDeliveryStatus"),
    deliveryError: textAt(state, "lastDeliveryError"),
    suppression: textAt(state, "deliverySuppressionReason"),
  });
  const earlier = loggedRuns.filter(({ at = 0 }) => at < (last?.at ?? Infinity));
  const logIsCurrent = earlier.length < loggedRuns.length;
  return {
    runs: last ? [...earlier, last] : earlier,
    records: state === undefined ? undefined : logIsCurrent ? "every" : "last",
    // Only a new schedule or a resumption moves the first of these. A new prompt moves the second too.
    activeSince: timeAt(state, "scheduleActivatedAtMs") ?? editTimeOf(jobState) ?? timeAt(job, "createdAtMs"),
    runningSince: timeAt(state, "runningAtMs"),
  };
}
