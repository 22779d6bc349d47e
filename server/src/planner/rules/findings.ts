import { lastPassing } from "../../base/collections";
import type { Plan } from "../schedule/plan";
import type { Suppression } from "../formats/model";
import { contains, type Span } from "../../base/text/span";
import { rules } from "./index";
import type { Finding, Severity } from "./rule";

/** A severity for each code whose default the user changed. */
export type Severities = Readonly<Record<string, Severity | "off" | undefined>>;

/** Runs every rule that is not switched off. Findings come in the order of the text. */
export function findingsOf(plan: Plan, severities: Severities = {}): Finding[] {
  const { span: listSpan, suppressions, directives } = plan.list;
  const findings: Finding[] = [];
  for (const rule of rules) {
    const { code } = rule;
    const severity = severities[code] ?? rule.severity;
    if (severity === "off" || (rule.severity === "hint" && directives.review === "off")) continue;
    const silenced = silencedSpans(suppressions, code);
    for (const report of rule.check(plan)) {
      // What lies outside the list, as an unmarked one does, answers to the list's own comment.
      const offset = contains(listSpan, report.span.start) ? report.span.start : listSpan.start;
      const span = silenced[lastPassing(silenced, ({ start }) => start <= offset)];
      if (!span || offset > span.end) findings.push(Object.assign(report, { code, severity }));
    }
  }
  return findings.sort((a, b) => a.span.start - b.span.start);
}

/** In order, without those that lie inside another. */
function silencedSpans(suppressions: readonly Suppression[], code: string): Span[] {
  const spans = suppressions.filter(({ codes }) => codes.length === 0 || codes.includes(code)).map(({ span }) => span);
  const outermost: Span[] = [];
  for (const span of spans.sort((a, b) => a.start - b.start))
    if (span.end > (outermost.at(-1)?.end ?? -1)) outermost.push(span);
  return outermost;
}

export const isFailure = ({ severity }: Pick<Finding, "severity">): boolean =>
  severity === "error" || severity === "warning";
