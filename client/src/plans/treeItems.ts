import { ThemeColor, ThemeIcon, TreeItem, TreeItemCollapsibleState, Uri, workspace } from "vscode";
import { PREVIEW_COMMAND } from "../../../server/src/protocol/lists";
import type { FindingRow, FoldRow, PlanRow, PlanState, Row } from "./rows";

/** Takes anything with a `place`. */
export const OPEN_COMMAND = "orchplan.openPlan";

const { None, Collapsed } = TreeItemCollapsibleState;

const ICONS: Record<PlanState, ThemeIcon> = {
  error: new ThemeIcon("error", new ThemeColor("problemsErrorIcon.foreground")),
  warning: new ThemeIcon("warning", new ThemeColor("problemsWarningIcon.foreground")),
  running: new ThemeIcon("play-circle", new ThemeColor("charts.blue")),
  finished: new ThemeIcon("pass"),
  archived: new ThemeIcon("archive"),
  open: new ThemeIcon("type-hierarchy-sub"),
};

export const treeItemOf = (row: Row): TreeItem =>
  row.kind === "fold" ? foldItem(row) : row.kind === "plan" ? planItem(row) : findingItem(row);

const itemWith = (label: string, fields: Partial<TreeItem>): TreeItem => Object.assign(new TreeItem(label), fields);

const foldItem = ({ children }: FoldRow): TreeItem =>
  itemWith("Finished and archived", { id: "fold", description: String(children.length), collapsibleState: Collapsed });

const planItem = ({ uri, list, name, state, description, facts, findings, run }: PlanRow): TreeItem =>
  itemWith(name, {
    id: `${list} ${uri}`,
    description,
    tooltip: [workspace.asRelativePath(Uri.parse(uri)), ...facts].join("\n"),
    accessibilityInformation: { label: [name, ...facts].join(", ") },
    iconPath: ICONS[state],
    collapsibleState: findings.length > 0 ? Collapsed : None,
    contextValue: run?.hasRun ? "plan running" : "plan",
    command: { title: "Preview OrchPlan", command: PREVIEW_COMMAND, arguments: [uri, list] },
  });

const findingItem = (finding: FindingRow): TreeItem =>
  itemWith(finding.message, {
    tooltip: `${finding.message}\n${finding.code}, ${workspace.asRelativePath(Uri.parse(finding.uri))}:${finding.range.start.line + 1}`,
    iconPath: ICONS[finding.severity],
    command: { title: "Open", command: OPEN_COMMAND, arguments: [{ place: finding }] },
  });
