import { type Connection, TextDocumentSyncKind } from "vscode-languageserver";
import { version } from "../../../package.json";
import { codeActions } from "./codeActions";
import { codeLenses } from "./codeLens";
import { Publisher } from "./diagnostics";
import { servePreview } from "./preview";
import { type Host, Session } from "./session";

export function serve(connection: Connection, host: Host): void {
  const session = new Session(connection, host);
  new Publisher(session);
  connection.onInitialize((params) => {
    session.initialize(params);
    return {
      serverInfo: { name: "orchplan", version },
      capabilities: {
        textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental },
        codeActionProvider: true,
        codeLensProvider: {},
      },
    };
  });
  connection.onCodeAction((params) => codeActions(session, params));
  connection.onCodeLens((params) => codeLenses(session, params));
  servePreview(session);
  session.documents.listen(connection);
  connection.listen();
}
