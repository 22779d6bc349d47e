import type { Connection } from "vscode-languageserver";

export const serveAudit: (connection: Connection) => void = () => undefined;
