import { groupBy, lastPassing, nth } from "../../base/collections";
import { once, remember } from "../../base/memo";
import { contains, type Span } from "../../base/text/span";
import type { Suppression } from "../formats/model";
import type { Plan } from "../schedule/plan";
import type { Task } from "../schedule/task";
import { rules } from "./index";
import type { Finding, Rule } from "./rule";
import type { Severity } from "../../protocol/diagnostic";

/** A severity for each code whose default the user changed. */
export type Severities = Readonly<Record<string, Severity | "off" | undefined>>;

/** Runs every rule that is not switched off, and adds what the reader found. Findings come in the order of the text. */
export function findingsOf(plan: Plan, text: string, severities: Severities = {}): Finding[] {
  const { span: listSpan, suppressions, directives } = plan.list;
  const findings: Finding[] = [];
  const suspects = suspectedTasks(plan);
  const ownRules = readerRules(plan);
  // Where a reader and a rule report the same thing, the reader knows more.
  const reported = new Set(plan.list.findings?.map(({ code, span }) => `${code} ${span.start}`));
  for (const rule of [...rules, ...ownRules]) {
    const { code } = rule;
    const severity = severities[code] ?? rule.severity;
    if (severity === "off" || (rule.severity === "hint" && directives.review === "off")) continue;
    const silenced = silencedSpans(suppressions, code);
    for (const found of rule.check(plan, text, suspects)) {
      if (reported.size > 0 && !ownRules.includes(rule) && reported.has(`${code} ${found.span.start}`)) continue;
      // What lies outside the list, as an unmarked one does, answers to the list's own comment.
      const offset = contains(listSpan, found.span.start) ? found.span.start : listSpan.start;
      const span = silenced[lastPassing(silenced, ({ start }) => start <= offset)];
      if (span && offset <= span.end) continue;
      findings.push(
        Object.assign(found, { code, severity: severities[code] ? severity : (found.severity ?? severity) }),
      );
    }
  }
  return findings.sort((a, b) => a.span.start - b.span.start);
}

const isSuspectedByIdentity = new WeakMap<object, boolean>();

/** The rules of one item pass over all the others. A task that was not kept from an earlier analysis is always seen. */
function suspectedTasks({ tasks, list: { syntax } }: Plan): Task[] {
  if (!syntax) return [];
  const isSuspected = (task: Task): boolean => {
    const context = { syntax, item: syntax.itemOf(task.source) };
    return rules.some((rule) => rule.suspects?.(task, context));
  };
  return tasks.filter((task) => {
    const { identity } = task.source;
    return !identity || remember(isSuspectedByIdentity, identity, () => isSuspected(task));
  });
}

/** The reader's own findings as rules, one for each code and severity, so that they are configured like any others. */
function readerRules({ list, tasks }: Plan): Rule[] {
  const bySource = once(() => new Map(tasks.map((task) => [task.source, task])));
  const groups = groupBy(list.findings ?? [], ({ code, severity }) => `${code} ${severity}`);
  return [...groups.values()].map((group) => {
    const { code, severity } = nth(group, 0);
    return {
      code,
      severity,
      check: () => group.map((finding) => ({ ...finding, task: finding.task && bySource().get(finding.task) })),
    };
  });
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
