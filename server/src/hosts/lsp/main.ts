import { setImmediate } from "node:timers/promises";
import { createConnection } from "vscode-languageserver/node";
import { URI } from "vscode-uri";
import { disk, gitRoot } from "../node/disk";
import { explanationsFolder } from "../node/explanations";
import { serveAudit } from "./audit";
import { serve } from "./server";

/** The protocol library takes one turn of the event loop to read a message, one to decode it and one to hand it over. */
const TURNS_PER_MESSAGE = 3;

/** The first edit only sets this up, so that it costs the start nothing. */
let keepHeap = (): void => {
  keepHeap = () => undefined;
  void import("../node/heap").then(({ heapKeeper }) => (keepHeap = heapKeeper()));
};

const connection = createConnection();
serveAudit(connection);
serve(connection, {
  explanations: explanationsFolder,
  disk,
  rootOf(folder, current = URI.file(process.cwd())) {
    const repository = gitRoot((folder ?? current).fsPath);
    return repository ? URI.file(repository) : current;
  },
  betweenAnalyses: () => keepHeap(),
  async nextTurn() {
    for (let turn = 0; turn < TURNS_PER_MESSAGE; turn++) await setImmediate();
  },
});
