import {
  type ClientCapabilities,
  type Connection,
  Emitter,
  type InitializeParams,
  TextDocuments,
} from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import { URI } from "vscode-uri";
import { forgetRecent } from "../../base/memo";
import { KeptWork, SourceMap } from "../../planner";
import { CONFIG_FILE } from "../../protocol/projectFile";
import type { OrchPlanCapabilities } from "../../protocol/lists";
import { AddedFindings } from "./addedFindings";
import type { Host } from "./host";
import { PlanLocator } from "./locator";
import { OpenPlans } from "./openPlans";
import { analyzeTracked, isCurrent, type TrackedAnalysis, whenComplete } from "./trackedAnalysis";
import { RequestedPlans } from "./requestedPlans";
import { Configuration, defaultSettings, type DocumentSettings } from "./workspace/configuration";
import { clientFileSystem, parseUri, pathWithin } from "./workspace/fileSystem";
import { PendingWork } from "./workspace/pendingWork";
import { PlanFilePool } from "./workspace/planFilePool";
import type { PlanFiles } from "./workspace/planFiles";
import { type Place, Workspace } from "./workspace/workspace";

/** One version of an open document, analysed with the settings and files that were known then. */
export interface Snapshot extends TrackedAnalysis {
  readonly document: TextDocument;
  readonly version: number;
  readonly locator: PlanLocator;
}

interface OpenDocument {
  readonly path: string;
  readonly planFiles: PlanFiles | undefined;
  readonly kept: KeptWork;
  /** A project file has findings of its own kind, and the example on a code's page is wrong on purpose. */
  readonly kind: "plan" | "config" | "explanation";
  place: Place;
  settings: DocumentSettings;
  /** The latest request for its settings. */
  asking?: Promise<DocumentSettings>;
  latest?: Snapshot;
  /** What the client was last told about. */
  shown?: Snapshot;
}

/** How long, in milliseconds, a document waits for its settings before the defaults are used meanwhile. */
const SETTINGS_PATIENCE = 2_000;

export const isConfigFile = (uri: string): boolean => URI.parse(uri).path.endsWith(`/${CONFIG_FILE}`);

/** The open documents, and one analysis for each version of them. */
export class Session {
  readonly documents = new TextDocuments(TextDocument);
  readonly workspace: Workspace;
  readonly configuration: Configuration;
  readonly planFilePool: PlanFilePool;
  readonly openPlans = new OpenPlans();
  readonly requestedPlans = new RequestedPlans(this);
  readonly addedFindings = new AddedFindings();
  capabilities: ClientCapabilities = {};
  private readonly open = new Map<string, OpenDocument>();
  private readonly outdated = new Emitter<string>();
  private readonly configured = new Emitter<undefined>();
  private readonly loading = new PendingWork(SETTINGS_PATIENCE, () => {
    this.configured.fire(undefined);
    this.findOutdated();
  });

  /** What was shown of a document no longer holds, though its text is the same. */
  readonly onOutdated = this.outdated.event;
  /** Every open document has its settings. */
  readonly onConfigured = this.configured.event;

  constructor(
    readonly connection: Connection,
    readonly host: Host,
  ) {
    this.workspace = new Workspace(host, () => this.findOutdated());
    this.configuration = new Configuration(connection, this.workspace);
    this.planFilePool = new PlanFilePool(this.documents, this.workspace, () => host.nextTurn());
    this.planFilePool.onChanged(() => this.findOutdated());
    this.documents.onDidOpen(({ document: { uri } }) => {
      const state = {
        path: parseUri(uri).path,
        planFiles: this.planFilePool.hold(uri),
        kept: new KeptWork(),
        kind: this.kindOf(uri),
        place: this.workspace.placeOf(uri),
        settings: defaultSettings,
      };
      this.open.set(uri, state);
      this.configuration.forgetProjectFiles();
      this.configure(state);
    });
    // An analysis that is let go of before the next is made costs the garbage collector nothing.
    this.documents.onDidChangeContent(({ document: { uri } }) => {
      const state = this.open.get(uri);
      if (state) state.latest = state.shown = undefined;
    });
    this.documents.onDidClose(({ document: { uri } }) => {
      this.planFilePool.release(this.open.get(uri)?.planFiles);
      this.open.delete(uri);
      if (this.open.size === 0) forgetRecent();
    });
  }

  initialize(params: InitializeParams): void {
    this.capabilities = params.capabilities;
    this.workspace.initialize(params, this.extras.files ? clientFileSystem(this.connection) : undefined);
    this.configuration.canAsk = params.capabilities.workspace?.configuration === true;
    this.configuration.editorChanged(params.initializationOptions);
  }

  get extras(): OrchPlanCapabilities {
    return (this.capabilities.experimental as { orchplan?: OrchPlanCapabilities } | undefined)?.orchplan ?? {};
  }

  /** The open documents, with what is known about each. */
  get states(): readonly Readonly<OpenDocument>[] {
    return [...this.open.values()];
  }

  /** The URI of the folder that holds a page for each diagnostic code. */
  get explanations(): string | undefined {
    return this.extras.explanations ?? this.host.explanations;
  }

  /** The analysis of an open document, once its settings and the files that it looks at have arrived. */
  async settled(uri: string): Promise<Snapshot | undefined> {
    const state = this.open.get(uri);
    if (!state) return undefined;
    if (state.kind === "config") return this.configSnapshot(uri);
    await this.loading.cleared;
    return (state.shown = await whenComplete(() => this.snapshot(uri)));
  }

  /** Fetches the settings of every open document again. */
  reconfigure(): void {
    for (const state of this.open.values()) this.configure(state);
  }

  /** For when the workspace folders have changed. */
  relocate(): void {
    for (const [uri, state] of this.open) state.place = this.workspace.placeOf(uri);
    this.reconfigure();
  }

  findOutdated(): void {
    for (const [uri, state] of this.open) {
      const { shown } = state;
      if (!shown || shown.version !== shown.document.version || this.holds(state, shown)) continue;
      state.shown = undefined;
      this.outdated.fire(uri);
    }
  }

  logError(error: unknown): void {
    this.connection.console.error(String(error instanceof Error ? error.stack : error));
  }

  /** The analysis by what is known now. */
  private snapshot(uri: string): Snapshot | undefined {
    const document = this.documents.get(uri);
    const state = this.open.get(uri);
    if (!document || !state) return undefined;
    if (state.latest && this.holds(state, state.latest)) return state.latest;
    const { path, place, settings, planFiles, kept, kind } = state;
    const tracked = analyzeTracked({
      uri,
      path,
      text: kind === "plan" ? document.getText() : "",
      place,
      settings,
      planFiles,
      kept,
    });
    return (state.latest = snapshotOf(tracked, document));
  }

  private holds({ place, settings }: OpenDocument, snapshot: Snapshot): boolean {
    const isSame = snapshot.version === snapshot.document.version && snapshot.place === place;
    return isSame && snapshot.settings === settings && isCurrent(snapshot);
  }

  private kindOf(uri: string): OpenDocument["kind"] {
    if (isConfigFile(uri)) return "config";
    const { explanations } = this;
    return explanations && pathWithin(URI.parse(explanations), URI.parse(uri)) ? "explanation" : "plan";
  }

  private configure(state: OpenDocument): void {
    const asking = (state.asking = this.configuration.settingsOf(state.place));
    this.loading.add(
      asking.then((settings) => {
        // Equal settings keep their identity, and with it the analysis.
        if (state.asking === asking && fingerprint(settings) !== fingerprint(state.settings)) state.settings = settings;
      }),
    );
  }

  private async configSnapshot(uri: string): Promise<Snapshot | undefined> {
    const { readProjectConfig } = await import("../../planner/project");
    const snapshot = this.snapshot(uri);
    if (!snapshot) return undefined;
    const { text, findings } = readProjectConfig(snapshot.document.getText()).analysis;
    const sources = new SourceMap([{ path: snapshot.path, text }]);
    const analysis = { ...snapshot.analysis, text, sources, document: sources.fileAt(0), findings };
    return snapshotOf({ ...snapshot, analysis }, snapshot.document);
  }
}

function snapshotOf(tracked: TrackedAnalysis, document: TextDocument): Snapshot {
  const { uri, analysis, planFiles } = tracked;
  const locator = new PlanLocator(analysis, uri, (file) =>
    file === analysis.document ? document : planFiles?.openDocument(file.path),
  );
  return { ...tracked, document, version: document.version, locator };
}

const fingerprint = ({ ignored, ...rest }: DocumentSettings): string =>
  JSON.stringify([rest, ignored.map(({ base, patterns }) => [base.toString(), patterns])]);
