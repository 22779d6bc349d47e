import {
  type ClientCapabilities,
  type Connection,
  type ServerCapabilities,
  TextDocumentSyncKind,
} from "vscode-languageserver";
import { version } from "../../../../package.json";
import { Changes } from "./changes";
import { codeActionCapabilities, serveCodeActions } from "./codeActions";
import { serveCodeLenses } from "./codeLens";
import { serveCompletion, triggerCharacters } from "./completion";
import { reportBrokenConfigs } from "./brokenConfigs";
import { legend, serveDecorations } from "./decorations";
import { DiagnosticPublisher } from "./diagnostics";
import { serveHandoff } from "./handoff";
import type { Host } from "./host";
import { serveHover } from "./hover";
import { serveNavigation } from "./navigation";
import { serveOutline } from "./outline";
import { servePreview } from "./preview";
import { Session } from "./session";

/** Registers the handlers of one feature. */
export type Service = (session: Session) => void;

const services: readonly Service[] = [
  reportBrokenConfigs,
  serveCodeActions,
  serveCodeLenses,
  serveCompletion,
  serveDecorations,
  serveHandoff,
  serveHover,
  serveNavigation,
  serveOutline,
  servePreview,
];

/** `hostServices` are the features that only this host has. */
export function serve(connection: Connection, host: Host, hostServices: readonly Service[] = []): void {
  const session = new Session(connection, host);
  const changes = new Changes(session);
  new DiagnosticPublisher(session).listen();
  for (const service of [...services, ...hostServices]) service(session);
  connection.onInitialize((params) => {
    session.initialize(params);
    return { serverInfo: { name: "orchplan", version }, capabilities: capabilitiesFor(params.capabilities) };
  });
  connection.onInitialized(() => {
    changes.start();
    if (session.extras.plans) listPlans(session, changes).catch((error: unknown) => session.logError(error));
  });
  session.documents.listen(connection);
  connection.listen();
}

async function listPlans(session: Session, changes: Changes): Promise<void> {
  const { PlanCatalog } = await import("./plans/catalog");
  await new PlanCatalog(session).start(changes);
}

function capabilitiesFor(client: ClientCapabilities): ServerCapabilities {
  const { textDocument, workspace } = client;
  return {
    textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
    ...codeActionCapabilities(client),
    codeLensProvider: {},
    completionProvider: { triggerCharacters },
    hoverProvider: true,
    definitionProvider: true,
    referencesProvider: true,
    documentHighlightProvider: true,
    renameProvider: textDocument?.rename?.prepareSupport ? { prepareProvider: true } : true,
    documentSymbolProvider: textDocument?.documentSymbol?.labelSupport ? { label: "OrchPlan" } : true,
    foldingRangeProvider: true,
    documentLinkProvider: {},
    inlayHintProvider: true,
    semanticTokensProvider: textDocument?.semanticTokens && { legend, full: true },
    workspace: workspace?.workspaceFolders
      ? { workspaceFolders: { supported: true, changeNotifications: true } }
      : undefined,
  };
}
