import { type AuditReport, type AuditRequest, examine, reportOf } from "../../../audit";
import { nodeMachine } from "./machine";

/** Audits this user's saved tasks, or those of another `home` folder. It only reads, and the report has no secrets. */
export const auditSavedTasks = async (request: AuditRequest & { readonly home?: string }): Promise<AuditReport> =>
  reportOf(await examine(nodeMachine(request.home), request));
