// The rows of the Saved Tasks view.
import { ThemeColor, ThemeIcon, type TreeItem, TreeItemCollapsibleState, Uri } from "vscode";
import { CLAIMS, claimsText, runStrip } from "../../../server/src/audit/display";
import { groupBy } from "../../../server/src/base/collections";
import type { AuditReport, Finding, TaskReport } from "../../../server/src/protocol/audit";
import { hasProposal, reviewingProposal } from "./judging/proposal";
import { locationOf, opening, promptUri, withShortPaths } from "./places";

export interface Row extends Omit<TreeItem, "label"> {
  readonly label: string;
  readonly children?: () => Row[];
  /** The key of the task that this row is. */
  readonly task?: string;
}

const OWNERS = {
  codex: "Codex",
  claude: "Claude",
  openclaw: "OpenClaw",
  cron: "cron",
  systemd: "systemd",
  launchd: "launchd",
  draft: "Drafts",
};

/** With more tasks than this, the view is a list of their names, and each is unfolded by hand. */
const MOST_UNFOLDED = 8;

const icon = (id: string, color?: string) => new ThemeIcon(id, color === undefined ? undefined : new ThemeColor(color));

const ICONS = {
  error: icon("error", "problemsErrorIcon.foreground"),
  warning: icon("warning", "problemsWarningIcon.foreground"),
  info: icon("info", "problemsInfoIcon.foreground"),
  hint: icon("lightbulb"),
  opinion: icon("law", "problemsInfoIcon.foreground"),
  yes: icon("check", "testing.iconPassed"),
  no: icon("close", "testing.iconFailed"),
  unknown: icon("question"),
  succeeded: icon("pass", "testing.iconPassed"),
  failed: icon("error", "testing.iconFailed"),
  fired: icon("circle-filled"),
  missed: icon("circle-outline", "problemsWarningIcon.foreground"),
};

const row = (label: string, description: string, iconPath: ThemeIcon, more: Partial<Row> = {}): Row => ({
  label,
  description: withShortPaths(description),
  iconPath,
  tooltip: `${label}: ${description}`,
  ...more,
});

function findingRow(finding: Finding): Row {
  const routing = finding.sourceOwner === "saved-task" ? "" : ` Owner: ${finding.sourceOwner}.`;
  const command = opening(locationOf(finding));
  return finding.judgedBy === undefined
    ? row(finding.code, finding.message + routing, ICONS[finding.severity], { command })
    : row("opinion", finding.message.replace(`Opinion of ${finding.judgedBy}: `, "") + routing, ICONS.opinion, {
        command,
        tooltip: finding.message + routing,
      });
}

/** The proposed prompt, or else the sign that a task without opinions was judged at all. */
function judgementRows(task: TaskReport, findings: readonly Finding[]): Row[] {
  if (!task.judgement) return [];
  const by = `by ${task.judgement.agent}`;
  if (hasProposal(task)) return [row("Proposed prompt", by, icon("diff"), { command: reviewingProposal(task.key) })];
  return findings.some(({ judgedBy }) => judgedBy !== undefined)
    ? []
    : [row("Judged, with no finding", by, icon("law"))];
}

/** Each skill under the one through which it was reached. */
function skillRows(task: TaskReport, usedBy?: string): Row[] {
  return task.skills
    .filter((skill) => skill.usedBy === usedBy)
    .map(({ name, path, sourceOwner }) =>
      row(name, `skill, ${sourceOwner}`, icon("symbol-method"), {
        tooltip: path,
        command: opening({ uri: Uri.file(path) }),
        children: task.skills.some((skill) => skill.usedBy === path) ? () => skillRows(task, path) : undefined,
      }),
    );
}

const timeInWords = (time: string): string =>
  new Date(time).toLocaleString(undefined, {
    month: "short",
    day: "numeric",
    hour: "2-digit",
    minute: "2-digit",
    hourCycle: "h23",
  });

/** A row of their own, since beside the task's name they do not fit a side bar of the usual width. */
function claimsRow(task: TaskReport): Row {
  const spoken = CLAIMS.map((claim) => `${claim}: ${task.claims[claim]}`).join(", ");
  return {
    id: `${task.key} claims`,
    label: claimsText(task),
    iconPath: icon("checklist"),
    tooltip: CLAIMS.map((claim) => `${claim}: ${task.claims[claim]}. ${task.evidence[claim]}`).join("\n"),
    accessibilityInformation: { label: spoken },
    children: () =>
      CLAIMS.map((claim) => row(`${claim}: ${task.claims[claim]}`, task.evidence[claim], ICONS[task.claims[claim]])),
  };
}

function runsRow(task: TaskReport): Row {
  const strip = runStrip(task);
  return {
    id: `${task.key} runs`,
    label: strip,
    iconPath: icon("pulse"),
    tooltip: `Recent runs, oldest first: ${strip}`,
    accessibilityInformation: { label: `Recent runs: ${strip}` },
    children: () =>
      task.recentRuns
        .map(({ at, outcome }) => row(outcome, at === undefined ? "the last run" : timeInWords(at), ICONS[outcome]))
        .reverse(),
  };
}

function chainRow(task: TaskReport): Row {
  const { schedule } = task;
  return {
    id: `${task.key} chain`,
    label: "Setup and skills",
    iconPath: icon("gear"),
    children: () => [
      ...(schedule ? [row(schedule.words, schedule.timeZone, icon("calendar"))] : []),
      ...task.destinations.map((folder) =>
        row(task.worktree ? "runs in a worktree of" : "runs in", folder, icon("folder")),
      ),
      row(task.model ?? task.agent, task.permissions, icon("hubot")),
      ...task.instructions.map((file) =>
        row("instructions", file, icon("book"), { command: opening({ uri: Uri.file(file) }) }),
      ),
      ...skillRows(task),
    ],
  };
}

const editsRow = (task: string, label: string): Row =>
  row(label, "not written to the scheduler", icon("edit"), { command: opening({ uri: promptUri(task) }) });

function taskRow(task: TaskReport, findings: readonly Finding[], hasEdits: boolean): Row {
  const [next] = task.schedule?.nextRuns ?? [];
  const state = task.state === "paused" ? "paused" : next ? `next ${timeInWords(next)}` : "active";
  const worst = (["error", "warning"] as const).find((severity) =>
    findings.some((finding) => finding.severity === severity),
  );
  return row(task.name, state, worst ? ICONS[worst] : icon(task.state === "paused" ? "debug-pause" : "history"), {
    id: task.key,
    task: task.key,
    contextValue: "task",
    tooltip: `${task.key}, ${state}\n${claimsText(task)}\n${task.conclusion}`,
    accessibilityInformation: { label: `${task.name}, ${state}. ${task.conclusion}` },
    children: () => [
      claimsRow(task),
      ...(task.recentRuns.length > 0 ? [runsRow(task)] : []),
      ...(hasEdits ? [editsRow(task.key, "Your edits")] : []),
      ...findings.map(findingRow),
      ...judgementRows(task, findings),
      chainRow(task),
    ],
  });
}

export const failureRow = (reason: string): Row => row("Cannot audit", reason, ICONS.error);

/** `edited` holds the keys of the tasks whose prompts have edits that are kept but not written. */
export function rootsOf({ tasks, findings, excluded, evidenceLimits }: AuditReport, edited: readonly string[]): Row[] {
  const { Collapsed, Expanded } = TreeItemCollapsibleState;
  const group = (label: string, rows: Row[], collapsibleState = Collapsed): Row[] =>
    rows.length > 0
      ? [{ id: label, label, description: `${rows.length}`, children: () => rows, collapsibleState }]
      : [];
  const rowOf = (task: TaskReport): Row => ({
    ...taskRow(
      task,
      findings.filter(({ taskKeys }) => taskKeys.includes(task.key)),
      edited.includes(task.key),
    ),
    collapsibleState: tasks.length > MOST_UNFOLDED ? Collapsed : Expanded,
  });
  return [
    ...[...groupBy(tasks, ({ owner }) => owner)].flatMap(([owner, owned]) =>
      group(OWNERS[owner], owned.map(rowOf), Expanded),
    ),
    ...group(
      "Edits to tasks that are gone",
      edited.filter((key) => !tasks.some((task) => task.key === key)).map((key) => editsRow(key, key)),
    ),
    ...group(
      "Excluded",
      excluded.map(({ id, reason }) => row(id, reason, icon("circle-slash"))),
    ),
    ...group(
      "Not seen",
      evidenceLimits.map((limit) => ({ label: withShortPaths(limit), iconPath: icon("eye-closed") })),
    ),
  ];
}
