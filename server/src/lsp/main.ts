import { createConnection } from "vscode-languageserver/node";

createConnection().listen();
