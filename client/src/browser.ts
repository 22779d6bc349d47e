import { type ExtensionContext, Uri } from "vscode";
import { BrowserMessageReader, BrowserMessageWriter, LanguageClient } from "vscode-languageclient/browser";
import { activateOn } from "./activation";

export { deactivate } from "./activation";

// The client is checked against Node's types, which have no web worker.
declare const Worker: new (url: string) => { terminate(): void };

export function activate(context: ExtensionContext): Promise<void> {
  const script = Uri.joinPath(context.extensionUri, "dist/web/server.js").toString(true);
  let worker: InstanceType<typeof Worker> | undefined;
  const startWorker = () => {
    worker?.terminate();
    worker = new Worker(script);
    // VS Code wraps Worker, so the client library would not recognise the worker itself.
    return Promise.resolve({ reader: new BrowserMessageReader(worker), writer: new BrowserMessageWriter(worker) });
  };
  return activateOn(
    { createClient: (id, name, options) => new LanguageClient(id, name, startWorker, options), features: [] },
    context,
  );
}
