import { homedir } from "node:os";
import {
  EventEmitter,
  ThemeColor,
  ThemeIcon,
  type TreeDataProvider,
  TreeItem,
  TreeItemCollapsibleState,
  Uri,
} from "vscode";
import { CLAIMS, claimsText, withTilde } from "../../../server/src/audit/report/outline";
import { groupBy } from "../../../server/src/base/collections";
import type { AuditReport, Finding, TaskReport } from "../../../server/src/protocol/audit";
import { locationOf, opening } from "./places";
import { reasonOf } from "./server";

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

const icon = (id: string, color?: string) => new ThemeIcon(id, color === undefined ? undefined : new ThemeColor(color));

const ICONS = {
  error: icon("error", "problemsErrorIcon.foreground"),
  warning: icon("warning", "problemsWarningIcon.foreground"),
  info: icon("info", "problemsInfoIcon.foreground"),
  hint: icon("lightbulb"),
  yes: icon("check", "testing.iconPassed"),
  no: icon("close", "testing.iconFailed"),
  unknown: icon("question"),
};

const row = (label: string, description: string, iconPath: ThemeIcon, more: Partial<Row> = {}): Row => ({
  label,
  description: withTilde(description, homedir()),
  iconPath,
  tooltip: `${label}: ${description}`,
  ...more,
});

function findingRow(finding: Finding): Row {
  const { uri, range } = locationOf(finding);
  const routing = finding.sourceOwner === "saved-task" ? "" : ` Owner: ${finding.sourceOwner}.`;
  return row(finding.code, finding.message + routing, ICONS[finding.severity], { command: opening(uri, range) });
}

/** Each skill under the one through which it was reached. */
function skillRows(task: TaskReport, usedBy?: string): Row[] {
  return task.skills
    .filter((skill) => skill.usedBy === usedBy)
    .map(({ name, path, sourceOwner }) =>
      row(name, `skill, ${sourceOwner}`, icon("symbol-method"), {
        tooltip: path,
        command: opening(Uri.file(path)),
        children: task.skills.some((skill) => skill.usedBy === path) ? () => skillRows(task, path) : undefined,
      }),
    );
}

function taskRow(task: TaskReport, findings: readonly Finding[]): Row {
  const { schedule } = task;
  const [next] = schedule?.nextRuns ?? [];
  const when = next
    ? new Date(next).toLocaleString(undefined, {
        month: "short",
        day: "numeric",
        hour: "2-digit",
        minute: "2-digit",
        hourCycle: "h23",
      })
    : undefined;
  const state = task.state === "paused" ? "paused" : when ? `next ${when}` : "active";
  const worst = (["error", "warning"] as const).find((severity) =>
    findings.some((finding) => finding.severity === severity),
  );
  const spoken = CLAIMS.map((claim) => `${claim} ${task.claims[claim]}`).join(", ");
  return row(
    task.name,
    `${state} · ${claimsText(task)}`,
    worst ? ICONS[worst] : icon(task.state === "paused" ? "debug-pause" : "history"),
    {
      id: task.key,
      task: task.key,
      contextValue: "task",
      tooltip: `${task.key}, ${state}\n${spoken}\n${task.conclusion}`,
      accessibilityInformation: { label: `${task.name}, ${state}, ${spoken}` },
      children: () => [
        ...findings.map(findingRow),
        ...CLAIMS.map((claim) =>
          row(`${claim}: ${task.claims[claim]}`, task.evidence[claim], ICONS[task.claims[claim]]),
        ),
        ...(schedule ? [row(schedule.words, schedule.timeZone, icon("calendar"))] : []),
        ...task.destinations.map((folder) =>
          row(task.worktree ? "runs in a worktree of" : "runs in", folder, icon("folder")),
        ),
        row(task.model ?? task.agent, task.permissions, icon("hubot")),
        ...task.instructions.map((file) =>
          row("instructions", file, icon("book"), { command: opening(Uri.file(file)) }),
        ),
        ...skillRows(task),
      ],
    },
  );
}

function rootsOf({ tasks, findings, excluded, evidenceLimits }: AuditReport): Row[] {
  const group = (label: string, rows: Row[], collapsibleState?: TreeItemCollapsibleState): Row[] =>
    rows.length > 0
      ? [{ id: label, label, description: `${rows.length}`, children: () => rows, collapsibleState }]
      : [];
  return [
    ...[...groupBy(tasks, ({ owner }) => owner)].flatMap(([owner, owned]) =>
      group(
        OWNERS[owner],
        owned.map((task) =>
          taskRow(
            task,
            findings.filter(({ taskKeys }) => taskKeys.includes(task.key)),
          ),
        ),
        TreeItemCollapsibleState.Expanded,
      ),
    ),
    ...group(
      "Excluded",
      excluded.map(({ id, reason }) => row(id, reason, icon("circle-slash"))),
    ),
    ...group(
      "Not seen",
      evidenceLimits.map((limit) => ({ label: limit, iconPath: icon("eye-closed") })),
    ),
  ];
}

/** Asks for a report only when the editor asks for rows, which it does only while the view is open. */
export class TaskTree implements TreeDataProvider<Row> {
  private readonly changed = new EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;

  constructor(private readonly report: () => Promise<AuditReport>) {}

  refresh(): void {
    this.changed.fire();
  }

  getTreeItem(item: Row): TreeItem {
    const folded = item.children && TreeItemCollapsibleState.Collapsed;
    return Object.assign(new TreeItem(item.label), item, { collapsibleState: item.collapsibleState ?? folded });
  }

  getChildren(parent?: Row): Row[] | Promise<Row[]> {
    if (parent) return parent.children?.() ?? [];
    return this.report().then(rootsOf, (error: unknown) => [row("Cannot audit", reasonOf(error), ICONS.error)]);
  }
}
