import { StatusBarAlignment, type StatusBarItem, window } from "vscode";
import type { CurrentAudit } from "../currentAudit";
import { VIEW } from "../places";
import { faultsOf } from "./toldFaults";

/** Just right of the editor's own count of problems. */
const PRIORITY = 49;

export const createStatusItem = (): StatusBarItem =>
  Object.assign(window.createStatusBarItem("savedTasks", StatusBarAlignment.Left, PRIORITY), {
    name: "OrchPlan Saved Tasks",
    command: `${VIEW}.focus`,
  });

function statusOf({ audit, failure }: CurrentAudit): { text: string; tooltip: string } | undefined {
  if (failure !== undefined) return { text: "$(error) not audited", tooltip: `Cannot audit. ${failure}` };
  if (!audit || audit.report.tasks.length === 0) return undefined;
  const { length } = faultsOf(audit.report);
  const time = new Date(audit.report.scope.auditedAt).toLocaleTimeString(undefined, { timeStyle: "short" });
  return {
    text: length > 0 ? `$(warning) ${length}` : "$(check)",
    tooltip: `${audit.page.summary}. Audited at ${time}.`,
  };
}

export function showStatus(item: StatusBarItem, current: CurrentAudit): void {
  const status = statusOf(current);
  if (!status) {
    item.hide();
    return;
  }
  item.text = `Saved tasks ${status.text}`;
  item.tooltip = status.tooltip;
  item.accessibilityInformation = { label: status.tooltip, role: "button" };
  item.show();
}
