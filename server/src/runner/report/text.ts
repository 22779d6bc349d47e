// The report for a terminal.
import { formatDuration, formatUsage } from "../../base/text/amounts";
import { plural, printable } from "../../base/text/words";
import type { Concern } from "./concerns";
import type { RunReport, TaskReport } from "./runReport";
import { linesOf, OUTCOME_NAMES, shortCommit, summaryOf } from "./wording";

export function textReport(report: RunReport): string {
  const { check, longestChain, needsALook, tasks } = report;
  const head = [
    summaryOf(report),
    ...(check === undefined ? [] : [`The check is: ${check}`]),
    ...(longestChain.length > 1 ? [`The longest chain is ${longestChain.join(" → ")}.`] : []),
  ];
  const concerns = needsALook.length > 0 ? [["Needs a look", ...needsALook.flatMap(concernLines)]] : [];
  return [head, ...concerns, ...tasks.map(taskLines)].map((lines) => lines.map(printable).join("\n")).join("\n\n");
}

/** The bar keeps an agent's words from passing for ours. */
const quoted = (text: string | undefined, margin: string): string[] =>
  text ? linesOf(text).map((line) => `${margin}| ${line}`.trimEnd()) : [];

const concernLines = ({ text, quoted: words, output }: Concern): string[] => [
  `  - ${text.replace(/\s+/g, " ")}`,
  ...quoted(words ?? output, "    "),
];

function taskLines(task: TaskReport): string[] {
  const { id, title, outcome, commit, changed, attempts, durationMs, usage, claims, denials } = task;
  const facts = [
    OUTCOME_NAMES[outcome] + (commit === undefined ? "" : ` as ${shortCommit(task)}`),
    changed.length > 0 && plural(changed.length, "file"),
    attempts > 0 && plural(attempts, "attempt"),
    durationMs !== undefined && formatDuration(durationMs),
    usage && formatUsage(usage),
  ];
  return [
    `${id}: ${title}`,
    `  ${facts.filter(Boolean).join(" · ")}`,
    ...claims.map(({ path, reason }) => `  Claimed ${path}${reason && `: ${reason}`}`),
    ...denials.map(({ text }) => `  Was denied: ${text}`),
    ...quoted(task.report, "  "),
  ];
}
