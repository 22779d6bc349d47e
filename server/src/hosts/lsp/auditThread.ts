// The entry of the thread that answers the language server's requests about saved tasks.
import { parentPort } from "node:worker_threads";
import {
  type CancellationToken,
  createMessageConnection,
  LSPErrorCodes,
  PortMessageReader,
  PortMessageWriter,
  ResponseError,
} from "vscode-languageserver/node";
import { Refusal } from "../../base/refusal";
import { handlers } from "../node/audit/requests";

if (!parentPort) throw new Error("This module runs only as a worker thread.");

const connection = createMessageConnection(new PortMessageReader(parentPort), new PortMessageWriter(parentPort));
for (const [method, handle] of Object.entries(handlers))
  connection.onRequest(method, (params: unknown, token: CancellationToken): Promise<unknown> => {
    const cancellation = new AbortController();
    token.onCancellationRequested(() => cancellation.abort());
    return handle(params as never, cancellation.signal).catch((error: unknown) => {
      throw error instanceof Refusal ? new ResponseError(LSPErrorCodes.RequestFailed, error.message) : error;
    });
  });
connection.listen();
