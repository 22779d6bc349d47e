import { shorten } from "../../base/text/words";
import type { Machine } from "../machine";
import { redact } from "../report/secrets";
import { clockTime, DAY, duration, HOUR } from "../schedule/schedule";
import type { Claim, SavedTask } from "../task";
import type { Check } from "./check";

/** A machine that has just woken up needs a while to catch up. */
const GRACE = HOUR;

/** Only a result that is newer than the last edit says anything about this prompt. */
export function ranClaim({ timeZone }: Machine, { lastRun, editedAt }: SavedTask): Claim {
  if (!lastRun) return { answer: "unknown", evidence: "No run was seen." };
  const { at, outcome } = lastRun;
  const run = at === undefined ? "The last run" : `The run of ${clockTime(at, timeZone)}`;
  const evidence = shorten(
    redact(lastRun.evidence)
      .replace(/\s+/g, " ")
      .replace(/\.? ?$/, ""),
    300,
  );
  if (at !== undefined && at < (editedAt ?? 0))
    return { answer: "unknown", evidence: `${run} is older than the last edit.` };
  if (outcome === "fired") return { answer: "unknown", evidence: `${run} is not seen to have succeeded: ${evidence}.` };
  return { answer: outcome === "succeeded" ? "yes" : "no", evidence: `${run} ${outcome}: ${evidence}.` };
}

export const runFailed: Check = function* ({ machine, task }) {
  const { answer, evidence } = ranClaim(machine, task);
  if (answer === "no")
    yield {
      code: "run_failed",
      at: task.at,
      message: `${evidence} Look at the run's own record, the login and the service.`,
    };
};

export const runOverdue: Check = function* ({ machine, task }) {
  const { dueAt, lastRun, schedule } = task;
  // A conversation that is closed or busy takes no run, and that is no fault.
  if (task.state === "paused" || (task.continuesConversation && task.owner !== "openclaw")) return;
  // Without the scheduler's own word, a gap since the last run may also be a pause that has just ended.
  const inferred = task.owner === "claude" && lastRun?.at !== undefined ? schedule?.after?.(lastRun.at) : undefined;
  const due = dueAt ?? inferred;
  const late = machine.now() - (due ?? Infinity);
  if (due === undefined || late < (dueAt === undefined ? DAY : GRACE) || (lastRun?.at ?? 0) >= due) return;
  yield {
    code: "run_overdue",
    at: task.scheduleAt ?? task.at,
    severity: dueAt === undefined ? "info" : undefined,
    message: `A run was due on ${clockTime(due, machine.timeZone)}, ${duration(late - (late % HOUR))} ago, and none has started. Check that the scheduler is running, and that the machine was awake.`,
  };
};
