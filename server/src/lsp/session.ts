import { type ClientCapabilities, type Connection, type InitializeParams, TextDocuments } from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import { URI } from "vscode-uri";
import { type Analysis, analyze, type AnalysisOptions } from "../analysis";
import { noFiles, type ProjectFiles } from "../projectFiles";
import type { OrchPlanCapabilities } from "../protocol/lists";

/** What differs between the server in Node and the server in a browser's worker. */
export interface Host {
  /** The files of the project that a document belongs to. `folder` is its workspace folder, if it has one. */
  filesOf?(document: URI, folder: URI | undefined): ProjectFiles | undefined;
  /** The URI of the folder that holds a page for each diagnostic code. */
  readonly explanations?: string;
  /** Resolves once the messages that have already arrived have had a turn. */
  nextTurn(): Promise<void>;
}

export interface Snapshot {
  readonly document: TextDocument;
  readonly version: number;
  readonly analysis: Analysis;
}

/** The open documents, and one analysis for each version of them. */
export class Session {
  readonly documents = new TextDocuments(TextDocument);
  capabilities: ClientCapabilities = {};
  private folders: string[] = [];
  private snapshots = new WeakMap<TextDocument, Snapshot>();

  constructor(
    readonly connection: Connection,
    readonly host: Host,
  ) {}

  initialize({ capabilities, workspaceFolders }: InitializeParams): void {
    this.capabilities = capabilities;
    this.folders = workspaceFolders?.map(({ uri }) => uri) ?? [];
  }

  get extras(): OrchPlanCapabilities {
    return (this.capabilities.experimental as { orchplan?: OrchPlanCapabilities } | undefined)?.orchplan ?? {};
  }

  /** How to analyse the document at `uri`, open or not. */
  optionsFor(uri: string): AnalysisOptions {
    const document = URI.parse(uri);
    const folder = this.folders.filter((each) => uri.startsWith(`${each}/`)).sort((a, b) => b.length - a.length)[0];
    return {
      path: document.path,
      files: this.host.filesOf?.(document, folder ? URI.parse(folder) : undefined) ?? noFiles,
    };
  }

  snapshot(uri: string): Snapshot | undefined {
    const document = this.documents.get(uri);
    if (!document) return undefined;
    const known = this.snapshots.get(document);
    if (known?.version === document.version) return known;
    const snapshot = {
      document,
      version: document.version,
      analysis: analyze(document.getText(), this.optionsFor(uri)),
    };
    this.snapshots.set(document, snapshot);
    return snapshot;
  }
}
