import { type AuditRequest, examine } from "../../../audit/examine";
import { reportOf } from "../../../audit/report";
import type { AuditReport } from "../../../audit/report/model";
import { nodeMachine } from "./machine";

/** Audits this user's saved tasks, or those of another `home` folder. It only reads, and the report has no secrets. */
export const auditSavedTasks = async (request: AuditRequest & { readonly home?: string }): Promise<AuditReport> =>
  reportOf(await examine(nodeMachine(request.home), request));
