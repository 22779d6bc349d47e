import { maskSecrets } from "../../base/text/secrets";
import { shorten } from "../../base/text/words";
import type { Machine } from "../machine";
import { clockTime } from "../schedule/schedule";
import type { Claim, SavedTask, TaskRun } from "../task";
import type { Check } from "./check";

const nameOf = ({ at }: TaskRun, timeZone: string): string =>
  at === undefined ? "The last run" : `The run of ${clockTime(at, timeZone)}`;

function accountOf(run: TaskRun, timeZone: string): string {
  const evidence = maskSecrets(run.evidence)
    .replace(/\s+/g, " ")
    .replace(/\.? ?$/, "");
  const result = run.outcome === "fired" ? "is not seen to have succeeded" : run.outcome;
  return `${nameOf(run, timeZone)} ${result}: ${shorten(evidence, 300)}.`;
}

const isBeforeEdit = ({ at }: TaskRun, { editedAt = 0 }: SavedTask): boolean => at !== undefined && at < editedAt;

const ANSWERS = { succeeded: "yes", failed: "no", fired: "unknown" } as const;

/** Only a result that is newer than the last edit says anything about this prompt. */
export function ranClaim({ timeZone }: Machine, task: SavedTask): Claim {
  const run = task.history?.runs.at(-1);
  if (!run) return { answer: "unknown", evidence: "No run was seen." };
  return isBeforeEdit(run, task)
    ? { answer: "unknown", evidence: `${nameOf(run, timeZone)} is older than the last edit.` }
    : { answer: ANSWERS[run.outcome], evidence: accountOf(run, timeZone) };
}

/** An edit may have cured the failure, but a new prompt seldom does, so the finding stays until a run shows it. */
export const runFailed: Check = function* ({ machine, task }) {
  const run = task.history?.runs.at(-1);
  if (run?.outcome !== "failed") return;
  const wasEdited = isBeforeEdit(run, task);
  const advice = wasEdited
    ? "The task was edited since, and only its next run can show whether that cured it."
    : "Look at the run's own record, the login and the service.";
  const message = `${accountOf(run, machine.timeZone)} ${advice}`;
  yield { code: "run_failed", severity: wasEdited ? "info" : undefined, at: task.at, message };
};
