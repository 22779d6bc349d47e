import { Worker } from "node:worker_threads";
import {
  type Connection,
  createMessageConnection,
  type MessageConnection,
  PortMessageReader,
  PortMessageWriter,
} from "vscode-languageserver/node";
import type { AuditRequests } from "../../protocol/audit";

const METHODS: readonly (keyof AuditRequests)[] = [
  "orchplan/auditSavedTasks",
  "orchplan/readSavedPrompt",
  "orchplan/checkPrompt",
  "orchplan/repairSavedPrompt",
];

/**
 * An audit reads many files without a pause, so it has a thread of its own and never holds up a keystroke in a plan.
 * The first request starts that thread, so it costs a server that is never asked nothing.
 */
export function serveAudit(connection: Connection): void {
  let thread: MessageConnection | undefined;

  function startThread(): MessageConnection {
    const worker = new Worker(new URL("./auditThread.mjs", import.meta.url));
    const started = createMessageConnection(new PortMessageReader(worker), new PortMessageWriter(worker));
    worker.on("error", (error) => connection.console.error(`The audit stopped: ${String(error)}`));
    worker.on("exit", () => {
      // This fails the requests that still wait, and the next one starts a new thread.
      started.dispose();
      thread = undefined;
    });
    started.listen();
    return started;
  }

  for (const method of METHODS)
    connection.onRequest(method, (params: unknown) => (thread ??= startThread()).sendRequest(method, params));
}
