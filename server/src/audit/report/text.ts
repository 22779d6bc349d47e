import { summaryOf } from ".";
import { isSerious } from "../checks/codes";
import { judgingSentences, proposalsOf } from "./judging";
import type { AuditReport, Finding, TaskReport } from "./model";
import {
  chainOf,
  CLAIMS,
  handedOn,
  isOwn,
  MARKS,
  oneLine,
  ownFindings,
  placeText,
  scopeText,
  withTilde,
} from "./outline";

const NAMES_IN_A_LINE = 6;

const row = (label: string, text: string): string => `  ${label.padEnd(13)}${oneLine(text)}`;

function findingLines(finding: Finding): string[] {
  const routing = isOwn(finding) ? "" : ` (${finding.sourceOwner}; needed by ${finding.tasks.join(", ")})`;
  return [
    `  ${finding.severity} ${finding.code} at ${oneLine(placeText(finding) + routing)}`,
    `    ${oneLine(finding.message)}`,
  ];
}

const taskLines = (report: AuditReport, task: TaskReport): string[] => [
  oneLine(`${task.key}${task.name === task.id ? "" : ` "${task.name}"`} (${task.state}). ${task.conclusion}`),
  ...chainOf(task, NAMES_IN_A_LINE).map(([label, text]) => row(label, text)),
  ...CLAIMS.map((claim) => row(`${MARKS[task.claims[claim]]} ${claim}`, task.evidence[claim])),
  ...ownFindings(report, task).flatMap(findingLines),
];

const section = (title: string, lines: readonly string[]): string[][] => (lines.length > 0 ? [[title, ...lines]] : []);

/** The warnings and errors alone, each with its tasks. It is empty when there are none, so that cron sends no mail. */
export function faultsAsText({ findings, scope }: AuditReport): string {
  const entries = findings
    .filter(isSerious)
    .map((finding) =>
      [
        oneLine(`${finding.taskKeys.join(", ")}: ${finding.severity} ${finding.code} at ${placeText(finding)}`),
        `  ${oneLine(finding.message)}`,
      ].join("\n"),
    );
  return withTilde(entries.join("\n\n"), scope.home);
}

export function reportAsText(report: AuditReport): string {
  const sections = [
    [oneLine(scopeText(report))],
    ...report.tasks.map((task) => taskLines(report, task)),
    ...handedOn(report).flatMap(({ title, findings }) => section(title, findings.flatMap(findingLines))),
    ...section(
      "Excluded",
      report.excluded.map(({ owner, id, reason }) => `  ${oneLine(`${owner}:${id}. ${reason}`)}`),
    ),
    ...section(
      "Evidence limits",
      report.evidenceLimits.map((limit) => `  ${oneLine(limit)}`),
    ),
  ].map((lines) => withTilde(lines.join("\n"), report.scope.home));
  // A proposed prompt is there to be copied, so its paths stay as they are.
  const proposals = proposalsOf(report).map(({ title, diff, advice, text }) =>
    [oneLine(title), diff, oneLine(advice), "-----", text, "-----"].join("\n"),
  );
  return [...sections, ...proposals, [...judgingSentences(report), summaryOf(report)].join("\n")].join("\n\n");
}
