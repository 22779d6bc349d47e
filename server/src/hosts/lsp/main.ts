import { setImmediate } from "node:timers/promises";
import { createConnection } from "vscode-languageserver/node";
import { URI } from "vscode-uri";
import { disk, gitRoot } from "../node/disk";
import { explanationsFolder } from "../node/explanations";
import { serveAudit } from "./audit";
import { serve } from "./server";

const connection = createConnection();
serveAudit(connection);
serve(connection, {
  explanations: explanationsFolder,
  disk,
  rootOf(folder, current = URI.file(process.cwd())) {
    const repository = gitRoot((folder ?? current).fsPath);
    return repository ? URI.file(repository) : current;
  },
  nextTurn: () => setImmediate(),
});
