import { createConnection } from "vscode-languageserver/node";
import { serveAudit } from "./audit";

const connection = createConnection();
connection.onInitialize(() => ({ capabilities: {} }));
serveAudit(connection);
connection.listen();
