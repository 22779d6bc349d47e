import { largest } from "../../base/collections";
import { summaryOf } from ".";
import { judgingSentences, proposalsOf } from "./judging";
import type { AuditReport, Finding, TaskReport } from "./model";
import { chainOf, CLAIMS, handedOn, oneLine, ownFindings, placeText, scopeText } from "./outline";

/** One line of a user's text that markdown will show as it is. */
export const plain = (text: string): string =>
  oneLine(text).replace(/[\\`*[\]<>|&$]|(?<![a-z\d])_|_(?![a-z\d])/gi, "\\$&");

/** A user's text in a fence that nothing in it can close. */
export function fenced(text: string, language = "text"): string {
  const longest = largest([2, ...(text.match(/`+/g) ?? []).map(({ length }) => length)]);
  const fence = "`".repeat(longest + 1);
  return `${fence}${language}\n${text.trimEnd()}\n${fence}`;
}

export const findingItem = (finding: Finding): string =>
  `- **${finding.code}** (${finding.severity}; owner ${finding.sourceOwner}; affects ${plain(finding.tasks.join(", "))}) at ${plain(placeText(finding))}: ${plain(finding.message)}`;

export const section = (heading: string, items: readonly string[]): string[] =>
  items.length > 0 ? [heading, items.join("\n")] : [];

export const taskHeading = (task: TaskReport): string =>
  `### ${plain(task.key)} (${task.state})${task.name === task.id ? "" : `: ${plain(task.name)}`}`;

export const chainItems = (task: TaskReport): string[] => [
  ...chainOf(task, Infinity).map(([label, text]) => `- ${label}: ${plain(text)}`),
  ...CLAIMS.map((claim) => `- ${claim}: **${task.claims[claim]}**. ${plain(task.evidence[claim])}`),
];

/** Routed findings, incidents, exclusions and evidence limits. */
export const closingSections = (report: AuditReport): string[] => [
  ...handedOn(report).flatMap(({ title, findings }) => section(`## ${title}`, findings.map(findingItem))),
  ...section(
    "## Excluded",
    report.excluded.map(({ owner, id, reason }) => `- ${plain(`${owner}:${id}. ${reason}`)}`),
  ),
  ...section(
    "## Evidence limits",
    report.evidenceLimits.map((limit) => `- ${plain(limit)}`),
  ),
];

export const reportAsMarkdown = (report: AuditReport): string =>
  [
    "# Audit of saved tasks",
    plain([`${summaryOf(report)}.`, ...judgingSentences(report)].join(" ")),
    "## Scope",
    `${plain(scopeText(report))} Audited at ${report.scope.auditedAt}.`,
    ...(report.tasks.length > 0 ? ["## Tasks"] : []),
    ...report.tasks.flatMap((task) => [
      taskHeading(task),
      task.conclusion,
      [...chainItems(task), ...ownFindings(report, task).map(findingItem)].join("\n"),
    ]),
    ...closingSections(report),
    ...proposalsOf(report).flatMap(({ title, diff, advice, text }) => [
      `## ${plain(title)}`,
      fenced(diff, "diff"),
      plain(advice),
      fenced(text),
    ]),
  ].join("\n\n");
