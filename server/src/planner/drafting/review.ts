// What is wrong with a drafted plan, in words for its author.
import { locator } from "../../base/text/positions";
import { plural, quote } from "../../base/text/words";
import type { Analysis } from "../analysis";
import { advise } from "../insight/advice";
import { isFailure } from "../rules/findings";
import type { Finding } from "../rules/rule";

const MOST_REMARKS = 40;

/** The other hints are a matter of taste, or advise dropping a dependency. */
const isWorthARound = ({ severity, code }: Finding): boolean =>
  severity === "info" || (severity === "hint" && code === "missing_validation");

export interface Review {
  readonly errorCount: number;
  /** Errors and warnings. */
  readonly faults: readonly string[];
  /** Notes, and ways to save a wave. */
  readonly suggestions: readonly string[];
}

/** Nothing if the text holds no `$select` list with a task in it. */
export function reviewDraft({ text, plans, findings }: Analysis): Review | undefined {
  const [plan] = plans;
  if (!plan || plan.tasks.length === 0 || !plan.list.syntax) return undefined;
  const locate = locator(text);
  const lines = text.split("\n");
  const remarkOn = ({ span, message }: Finding): string =>
    `At ${quote(lines[locate(span).line - 1]?.trim() ?? "")}: ${message}`;

  const faults = findings.filter(isFailure).map(remarkOn);
  if (plans.length > 1) faults.unshift(`The plan has ${plans.length} lists, and a run takes only one. Join them.`);
  const notes = findings.filter(isWorthARound).map(remarkOn);
  // An agent would follow advice to drop a dependency, and a plan in the wrong order costs more than a slow one.
  const advice = advise(plan).filter(({ kind }) => kind !== "dependency" && kind !== "cap");
  const savings = advice.map(
    ({ sentence, before, after }) => `${sentence}: ${plural(after, "wave")} instead of ${before}.`,
  );
  return {
    errorCount: findings.filter(({ severity }) => severity === "error").length + plans.length - 1,
    faults: faults.slice(0, MOST_REMARKS),
    suggestions: [...notes, ...savings].slice(0, MOST_REMARKS),
  };
}

export const isAsGoodAs = (one: Review, other: Review): boolean =>
  (one.errorCount - other.errorCount || one.faults.length - other.faults.length) <= 0;
