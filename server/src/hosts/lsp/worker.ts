import { BrowserMessageReader, BrowserMessageWriter, createConnection } from "vscode-languageserver/browser";
import { serve } from "./server";

// The server is checked against Node's types, which have no worker scope.
const port = globalThis as never;

serve(createConnection(new BrowserMessageReader(port), new BrowserMessageWriter(port)), {
  nextTurn: () => new Promise((resolve) => setTimeout(resolve)),
});
