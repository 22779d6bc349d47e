import {
  type ClientCapabilities,
  type Connection,
  Emitter,
  type InitializeParams,
  TextDocuments,
} from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import { URI } from "vscode-uri";
import { type Analysis, analyze, type AnalysisOptions } from "../../planner/analysis";
import { CONFIG_FILE } from "../../planner/project/fileName";
import { noFiles } from "../../planner/project/projectFiles";
import type { OrchPlanCapabilities } from "../../protocol/lists";
import type { Host } from "./host";
import { PendingWork } from "./workspace/pendingWork";
import { Configuration, defaultSettings, type DocumentSettings } from "./workspace/configuration";
import type { ListingsUsed } from "./workspace/fileIndex";
import { clientFileSystem } from "./workspace/fileSystem";
import { type Place, Workspace } from "./workspace/workspace";

/** One version of a document, analysed with the settings and files that were known then. */
export interface Snapshot {
  readonly document: TextDocument;
  readonly version: number;
  readonly analysis: Analysis;
  readonly place: Place;
  readonly settings: DocumentSettings;
  readonly listingsUsed: ListingsUsed;
}

interface OpenDocument {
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
    this.documents.onDidOpen(({ document: { uri } }) => {
      const state = { place: this.workspace.placeOf(uri), settings: defaultSettings };
      this.open.set(uri, state);
      this.configuration.forgetProjectFiles();
      this.configure(state);
    });
    this.documents.onDidClose(({ document: { uri } }) => this.open.delete(uri));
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

  /** How to analyse the document at `uri`, open or not, once its settings and the folders that it needs have arrived. */
  async optionsFor(uri: string): Promise<AnalysisOptions> {
    const snapshot = await this.settled(uri);
    if (snapshot) return snapshot.analysis.options;
    const place = this.workspace.placeOf(uri);
    // No watcher tells of changes that bear only on a document that is not open.
    this.configuration.forgetProjectFiles();
    return optionsOf(uri, place, await this.configuration.settingsOf(place));
  }

  /** The analysis by what is known now. */
  snapshot(uri: string): Snapshot | undefined {
    const document = this.documents.get(uri);
    const state = this.open.get(uri);
    if (!document || !state) return undefined;
    if (state.latest && this.holds(state, state.latest)) return state.latest;
    const { place, settings } = state;
    const compute = (): Analysis =>
      analyze(isConfigFile(uri) ? "" : document.getText(), optionsOf(uri, place, settings));
    const { value, listingsUsed } = place.files?.track(compute) ?? { value: compute(), listingsUsed: new Map() };
    const analysis = settings.isIgnored ? withoutFindings(value) : value;
    return (state.latest = { document, version: document.version, analysis, place, settings, listingsUsed });
  }

  /** The analysis once its settings and the folders that it looks at have arrived, unless they are slow. */
  async settled(uri: string): Promise<Snapshot | undefined> {
    const state = this.open.get(uri);
    if (!state) return undefined;
    if (isConfigFile(uri)) return this.configSnapshot(uri);
    await this.loading.cleared;
    for (;;) {
      const before = this.snapshot(uri);
      if (before && (await before.place.files?.improves(before.listingsUsed))) continue;
      return (state.shown = this.snapshot(uri));
    }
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

  private holds({ place, settings }: OpenDocument, snapshot: Snapshot): boolean {
    const isSame = snapshot.version === snapshot.document.version && snapshot.place === place;
    return isSame && snapshot.settings === settings && (place.files?.holds(snapshot.listingsUsed) ?? true);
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
    const { readProjectConfig } = await import("../../planner/project/projectFile");
    const snapshot = this.snapshot(uri);
    return snapshot && { ...snapshot, analysis: readProjectConfig(snapshot.document.getText()).analysis };
  }
}

const optionsOf = (uri: string, { files }: Place, { options }: DocumentSettings): AnalysisOptions => ({
  ...options,
  path: URI.parse(uri).path,
  files: files ?? noFiles,
});

const fingerprint = (settings: DocumentSettings): string => JSON.stringify(settings);

const withoutFindings = (analysis: Analysis): Analysis => ({
  ...analysis,
  plans: analysis.plans.map((plan) => ({ ...plan, findings: [] })),
  findings: [],
});
