import { shorten } from "../../base/text/words";
import type { Machine } from "../machine";
import { maskSecrets } from "../../base/text/secrets";
import { clockTime } from "../schedule/schedule";
import type { Claim, SavedTask } from "../task";
import type { Check } from "./check";

/** Only a result that is newer than the last edit says anything about this prompt. */
export function ranClaim({ timeZone }: Machine, { history, editedAt }: SavedTask): Claim {
  const lastRun = history?.runs.at(-1);
  if (!lastRun) return { answer: "unknown", evidence: "No run was seen." };
  const { at, outcome } = lastRun;
  const run = at === undefined ? "The last run" : `The run of ${clockTime(at, timeZone)}`;
  const evidence = shorten(
    maskSecrets(lastRun.evidence)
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
