// What the text report, the markdown report and the brief have in common.
import { groupBy } from "../../base/collections";
import { plural, series } from "../../base/text/words";
import type { JudgingSummary } from "../judging/judgement";
import { clockTime } from "../schedule/schedule";
import type { AuditReport, Finding, TaskReport } from "./model";

export const CLAIMS = ["saved", "available", "ran"] as const;
export const MARKS = { yes: "✓", no: "✗", unknown: "?" };

/** "✓saved ✓available ?ran" */
export const claimsText = ({ claims }: TaskReport): string =>
  CLAIMS.map((claim) => MARKS[claims[claim]] + claim).join(" ");

export const isOwn = ({ sourceOwner }: Finding): boolean => sourceOwner === "saved-task";

export const ownFindings = (report: AuditReport, task: TaskReport): Finding[] =>
  report.findings.filter((finding) => isOwn(finding) && finding.taskKeys.includes(task.key));

/** The findings that are not a task's own, under their headings. */
export const handedOn = ({ findings }: AuditReport): { title: string; findings: Finding[] }[] =>
  [
    {
      title: "Routed to other owners",
      findings: findings.filter((finding) => !isOwn(finding) && finding.sourceOwner !== "operations"),
    },
    { title: "Incidents", findings: findings.filter(({ sourceOwner }) => sourceOwner === "operations") },
  ].filter(({ findings }) => findings.length > 0);

export const placeText = ({ file, line, column }: Finding): string => `${file}:${line}:${column}`;

const RUN_MARKS = { succeeded: "✓", failed: "✗", fired: "•", missed: "○" };

/** "✓✓✗○○ (2 succeeded, 1 failed, 2 missed)", oldest first. The counts are the key to the marks. */
export function runStrip({ recentRuns }: TaskReport): string {
  const counts = [...groupBy(recentRuns, ({ outcome }) => outcome)].map(([word, { length }]) => `${length} ${word}`);
  return counts.length > 0
    ? `${recentRuns.map(({ outcome }) => RUN_MARKS[outcome]).join("")} (${counts.join(", ")})`
    : "";
}

/** The links of a task's chain as label and text, at most `most` names to a line. */
export function chainOf(task: TaskReport, most: number): [string, string][] {
  const { schedule } = task;
  const list = (items: readonly string[]) => series(items, "and", most);
  const next = schedule?.nextRuns.map((time) => clockTime(Date.parse(time), schedule.timeZone)) ?? [];
  const rows: [string, string][] = [
    [
      "schedule",
      schedule ? `${schedule.words} (${schedule.timeZone})${next.length > 0 ? `; next ${next.join(", ")}` : ""}` : "",
    ],
    ["runs in", (task.worktree && task.destinations.length > 0 ? "a worktree of " : "") + list(task.destinations)],
    [
      "agent",
      [task.agent, task.model, task.effort && `effort ${task.effort}`, task.permissions].filter(Boolean).join(", "),
    ],
    ["instructions", list(task.instructions)],
    ["skills", list(task.skills.map(({ name }) => name))],
    ["resources", list(task.resources)],
    ["recent runs", runStrip(task)],
  ];
  return rows.filter(([, text]) => text !== "");
}

export const scopeText = ({ scope }: AuditReport): string =>
  `${scope.requested.length > 0 ? `Asked for ${scope.requested.join(", ")}. ` : ""}${scope.examined.length > 0 ? `Examined ${scope.examined.join(", ")}.` : "No scheduler with agent tasks was found."}`;

export const oneLine = (text: string): string => text.replace(/\s+/g, " ");

/** Paths under the home folder, as a person writes them. */
export const withTilde = (text: string, home: string): string =>
  home.length > 1 ? text.replaceAll(`${home}/`, "~/").replaceAll(`${home}\\`, "~\\") : text;

/** What was left out of the agent's answer. */
export const droppedSentences = ({ droppedFindings, droppedPrompts }: JudgingSummary): string[] => [
  ...(droppedFindings > 0 ? [`Dropped ${plural(droppedFindings, "finding")} without a true quote.`] : []),
  ...droppedPrompts.map(({ task, reason }) => `Dropped the prompt for ${task}: ${reason}.`),
];
