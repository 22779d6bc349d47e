import { commands, type Memento, window } from "vscode";
import type { AuditReport, Finding } from "../../../../server/src/protocol/audit";
import { forNotification, locationOf, reveal, VIEW } from "../places";
import { noticeOf, noticeOfMany } from "./notices";
import { faultsOf, type ToldFaults, withReport } from "./toldFaults";

const TOLD = "savedTasks.toldFaults";
/** The editor shows three notifications at a time. */
const MOST_AT_ONCE = 3;

/** Notes the report's faults as told, and gives those that were not. */
export function takeNewFaults(memory: Memento, report: AuditReport): Finding[] {
  const before = memory.get<ToldFaults>(TOLD, {});
  const after = withReport(before, report);
  if (JSON.stringify(after) !== JSON.stringify(before)) void memory.update(TOLD, after);
  return faultsOf(report).filter(({ id }) => !(id in before));
}

export function notifyOf(faults: readonly Finding[], report: AuditReport): void {
  const warn = async (message: string, show: () => Thenable<unknown>) => {
    if (await window.showWarningMessage(forNotification(message), "Show")) await show();
  };
  if (faults.length > MOST_AT_ONCE)
    void warn(noticeOfMany(faults, report), () => commands.executeCommand(`${VIEW}.focus`));
  else for (const fault of faults) void warn(noticeOf(fault, report), () => reveal(locationOf(fault)));
}
