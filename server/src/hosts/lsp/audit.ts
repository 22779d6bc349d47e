import { Worker } from "node:worker_threads";
import {
  type CancellationToken,
  CancellationTokenSource,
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
  "orchplan/planJudging",
  "orchplan/judgeSavedTasks",
  "orchplan/readProposedPrompt",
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

  const underWay = new Map<CancellationTokenSource, Promise<unknown>>();
  for (const method of METHODS)
    connection.onRequest(method, (params: unknown, token: CancellationToken) => {
      const cancellation = new CancellationTokenSource();
      token.onCancellationRequested(() => cancellation.cancel());
      const answer = (thread ??= startThread()).sendRequest(method, params, cancellation.token);
      underWay.set(cancellation, answer);
      return answer.finally(() => underWay.delete(cancellation));
    });

  // An agent that still judges would outlive the window, and leave its scratch folder behind.
  connection.onShutdown(async () => {
    for (const cancellation of underWay.keys()) cancellation.cancel();
    await Promise.allSettled(underWay.values());
  });
}
