import {
  baseName,
  type CheckedPlan,
  type Finding,
  type FormatDescription,
  formatOf,
  isFailure,
} from "../../../planner";
import { at } from "../../../base/text/span";
import type { PlanSummary } from "../../../protocol/plans";
import { PlanLocator } from "../locator";
import type { TrackedAnalysis } from "../trackedAnalysis";
import { pathWithin } from "../workspace/fileSystem";

const MOST_LISTED_FINDINGS = 20;

/** One for each list. A file that is broken or past a limit has one too, which says so. */
export function summariesOf(tracked: TrackedAnalysis): PlanSummary[] {
  const { uri, analysis, path } = tracked;
  const { plans, refusal, findings } = analysis;
  const locator = new PlanLocator(analysis, uri);
  if (refusal) {
    const counts = { tasks: 0, done: 0, waves: 0, isArchived: false, ...failuresOf(findings, locator) };
    return [{ uri, list: 0, name: baseName(path), ...counts, place: locator.locationOf(at(0)) }];
  }
  return plans.map((plan, list) => {
    const format = formatOf(plan.list);
    const name = nameOf(tracked, format);
    const listName = plan.list.name ?? `list ${list + 1}`;
    return {
      uri,
      list,
      name: plans.length > 1 ? `${name}: ${listName}` : name,
      format: format.label,
      ...progressOf(plan, locator),
      isArchived: plan.list.isArchived === true,
      ...failuresOf(plan.findings, locator),
    };
  });
}

/** The last part of its path that a person chose, since a tool gives all its plans the same file name. */
function nameOf({ path, place: { folder, file } }: TrackedAnalysis, { globs }: FormatDescription): string {
  const fixed = new Set(globs.flatMap((glob) => glob.split(/[/{,}]/)));
  const parts = (folder && file && pathWithin(folder, file))?.split("/") ?? [];
  return parts.findLast((part) => part !== "" && !fixed.has(part)) ?? baseName(path);
}

function progressOf({ tasks, top, list }: CheckedPlan, locator: PlanLocator) {
  const work = tasks.filter(({ subtasks }) => subtasks.length === 0);
  const unfinished = work.filter(({ state }) => state !== "done");
  return {
    tasks: work.length,
    done: work.length - unfinished.length,
    waves: top.waves.length,
    place: locator.locationOf(at((unfinished[0]?.source.head ?? list.anchor).start)),
  };
}

function failuresOf(findings: readonly Finding[], locator: PlanLocator) {
  const failures = findings.filter(isFailure);
  const errors = failures.filter(({ severity }) => severity === "error");
  const warnings = failures.filter(({ severity }) => severity !== "error");
  return {
    errors: errors.length,
    warnings: warnings.length,
    findings: [...errors, ...warnings].slice(0, MOST_LISTED_FINDINGS).map(({ span, severity, code, message }) => ({
      ...locator.locationOf(span),
      severity: severity === "error" ? severity : ("warning" as const),
      code,
      message,
    })),
  };
}
