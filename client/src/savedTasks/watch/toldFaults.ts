// Which faults the person has been told of. All windows share this, and it outlasts a reload.
import { isSerious } from "../../../../server/src/audit/display";
import type { AuditReport, Finding } from "../../../../server/src/protocol/audit";

/** By the id of each finding: the keys of its tasks, and the day, counted from 1970, on which it was last seen. */
export type ToldFaults = Readonly<Record<string, { readonly tasks: readonly string[]; readonly day: number }>>;

const DAY_MS = 86_400_000;
const DAYS_KEPT = 30;

export const faultsOf = ({ findings }: AuditReport): Finding[] => findings.filter(isSerious);

/**
 * `told` with the faults of `report` in it. A fault that is mended is forgotten, so that its return is news. One whose
 * task is only out of sight is kept: its scheduler may not have answered, or it may belong to another window's project.
 */
export function withReport(told: ToldFaults, report: AuditReport): ToldFaults {
  const day = Math.floor(Date.parse(report.scope.auditedAt) / DAY_MS);
  const inSight = new Set(report.tasks.filter(({ prompt }) => prompt !== undefined).map(({ key }) => key));
  const kept = Object.entries(told).filter(
    ([, fault]) => day - fault.day < DAYS_KEPT && !fault.tasks.every((task) => inSight.has(task)),
  );
  const present = faultsOf(report).map(({ id, taskKeys }) => [id, { tasks: taskKeys, day }] as const);
  return Object.fromEntries([...kept, ...present]);
}
