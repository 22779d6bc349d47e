import { setImmediate } from "node:timers/promises";
import { createConnection } from "vscode-languageserver/node";
import { URI } from "vscode-uri";
import { gitRoot } from "../node/disk";
import { explanationsFolder } from "../node/explanations";
import { serveAudit } from "./audit";
import { diskFileSystem } from "./diskFileSystem";
import type { Host } from "./host";
import { serveRuns } from "./runs";
import { serve, type Service } from "./server";

const connection = createConnection();
serveAudit(connection);

const host: Host = {
  explanations: explanationsFolder,
  disk: diskFileSystem,
  rootOf(folder, current = URI.file(process.cwd())) {
    const repository = gitRoot((folder ?? current).fsPath);
    return repository ? URI.file(repository) : current;
  },
  async briefOf({ id, ...request }) {
    const { briefOf, subjectOf } = await import("../node/handoff");
    return briefOf(subjectOf(request), id);
  },
  nextTurn: () => setImmediate(),
};

/** The features that need Node. */
const services: Service[] = [serveRuns];

serve(connection, host, services);
