// The words of a notification. It says what broke, and its button leads to the rest.
import { withTilde } from "../../../../server/src/audit/display";
import { plural, series, shorten } from "../../../../server/src/base/text/words";
import type { AuditReport, Finding } from "../../../../server/src/protocol/audit";

const LONGEST_FACT = 160;

function namesOf(keys: readonly string[], { tasks }: AuditReport): string {
  const names = tasks.filter(({ key }) => keys.includes(key)).map(({ name }) => `"${shorten(name, 30)}"`);
  return series(names, "and", 3);
}

/** A message starts with its fact. The advice and the paths come after it. */
const factOf = (message: string): string => /^.*?\.(?= [A-Z])/s.exec(message)?.[0] ?? message;

export function noticeOf({ taskKeys, message }: Finding, report: AuditReport): string {
  const fact = shorten(withTilde(factOf(message), report.scope.home), LONGEST_FACT);
  return `Saved ${taskKeys.length > 1 ? "tasks" : "task"} ${namesOf(taskKeys, report)}: ${fact}`;
}

export function noticeOfMany(faults: readonly Finding[], report: AuditReport): string {
  const keys = faults.flatMap(({ taskKeys }) => taskKeys);
  return `Saved tasks have ${plural(faults.length, "new fault")}, in ${namesOf(keys, report)}.`;
}
