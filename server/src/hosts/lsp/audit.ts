import { type Connection, LSPErrorCodes, ResponseError } from "vscode-languageserver";
import { Refusal } from "../../base/refusal";
import type { AuditRequests } from "../../protocol/audit";

const METHODS: readonly (keyof AuditRequests)[] = [
  "orchplan/auditSavedTasks",
  "orchplan/readSavedPrompt",
  "orchplan/checkPrompt",
  "orchplan/repairSavedPrompt",
];

/** The audit is loaded by its first request, so it costs a server that is never asked nothing. */
export function serveAudit(connection: Connection): void {
  for (const method of METHODS)
    connection.onRequest(method, async (params: never): Promise<unknown> => {
      const { handlers } = await import("../node/audit/requests");
      return handlers[method](params).catch((error: unknown) => {
        throw error instanceof Refusal ? new ResponseError(LSPErrorCodes.RequestFailed, error.message) : error;
      });
    });
}
