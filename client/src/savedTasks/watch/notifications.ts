import { commands, type Memento, window } from "vscode";
import { plural, series, shorten } from "../../../../server/src/base/text/words";
import type { AuditReport, Finding } from "../../../../server/src/protocol/audit";
import { forNotification, locationOf, reveal, VIEW } from "../places";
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

export function notifyOf(faults: readonly Finding[], { tasks }: AuditReport): void {
  const namesOf = (keys: readonly string[]) =>
    series(tasks.filter(({ key }) => keys.includes(key)).map(({ name }) => `"${shorten(name, 60)}"`));
  const warn = async (message: string, show: () => Thenable<unknown>) => {
    if (await window.showWarningMessage(forNotification(message), "Show")) await show();
  };
  if (faults.length > MOST_AT_ONCE) {
    const names = namesOf(faults.flatMap(({ taskKeys }) => taskKeys));
    void warn(`Saved tasks have ${plural(faults.length, "new fault")}, in ${names}.`, () =>
      commands.executeCommand(`${VIEW}.focus`),
    );
    return;
  }
  for (const fault of faults)
    void warn(
      `Saved ${fault.taskKeys.length > 1 ? "tasks" : "task"} ${namesOf(fault.taskKeys)}: ${fault.message}`,
      () => reveal(locationOf(fault)),
    );
}
