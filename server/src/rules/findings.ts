import { appendTo } from "../collections";
import type { Plan } from "../plan/plan";
import type { Suppression } from "../sources/model";
import { contains, type Span } from "../text/span";
import { rules } from "./index";
import type { Finding, Severity } from "./rule";

/** A severity for each code whose default the user changed. */
export type Severities = Readonly<Record<string, Severity | "off" | undefined>>;

const ANY_CODE = "*";

/** Runs every rule that is not switched off. Findings come in the order of the text. */
export function findingsOf(plan: Plan, severities: Severities = {}): Finding[] {
  const silenced = silencedSpans(plan.list.suppressions);
  const findings: Finding[] = [];
  for (const rule of rules) {
    const { code } = rule;
    const severity = severities[code] ?? rule.severity;
    if (severity === "off" || (rule.severity === "hint" && plan.list.directives.review === "off")) continue;
    const spans = [...(silenced.get(code) ?? []), ...(silenced.get(ANY_CODE) ?? [])];
    for (const report of rule.check(plan)) {
      // What lies outside the list, as an unmarked one does, answers to the list's own comment.
      const offset = contains(plan.list.span, report.span.start) ? report.span.start : plan.list.span.start;
      if (!spans.some((span) => contains(span, offset))) findings.push({ ...report, code, severity });
    }
  }
  return findings.sort((a, b) => a.span.start - b.span.start);
}

function silencedSpans(suppressions: readonly Suppression[]): Map<string, Span[]> {
  const spans = new Map<string, Span[]>();
  for (const { codes, span } of suppressions)
    for (const code of codes.length > 0 ? codes : [ANY_CODE]) appendTo(spans, code, span);
  return spans;
}

export const isFailure = ({ severity }: Pick<Finding, "severity">): boolean =>
  severity === "error" || severity === "warning";
