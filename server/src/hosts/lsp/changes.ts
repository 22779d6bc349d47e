import {
  CodeLensRefreshRequest,
  DidChangeConfigurationNotification,
  DidChangeWatchedFilesNotification,
  InlayHintRefreshRequest,
  SemanticTokensRefreshRequest,
  WatchKind,
} from "vscode-languageserver";
import { URI } from "vscode-uri";
import { CONFIG_FILE } from "../../planner/project/fileName";
import { isConfigFile, type Session } from "./session";
import { SECTION } from "./workspace/configuration";
import { GITIGNORE } from "./workspace/listing";
import type { Place } from "./workspace/workspace";

/** Milliseconds between looks at the disk, where no file events come. */
const POLL_INTERVAL = 1_000;

/** A checkout or an install sends file events in a flood. They are gathered for this many milliseconds. */
const EVENT_DELAY = 50;

/** Follows all that can change an analysis besides its text: files, settings and workspace folders. */
export class Changes {
  private watching: "not yet" | "no" | "yes" = "not yet";
  private poll: ReturnType<typeof setTimeout> | undefined;
  private gathering: ReturnType<typeof setTimeout> | undefined;
  private isRefreshDue = false;

  constructor(private readonly session: Session) {
    const { connection, documents, configuration, workspace } = session;
    connection.onDidChangeConfiguration(({ settings }) => {
      configuration.editorChanged(settings);
      session.reconfigure();
    });
    connection.onDidChangeWatchedFiles(({ changes }) => {
      for (const { uri } of changes) workspace.changed(URI.parse(uri));
      if (changes.some(({ uri }) => isConfigFile(uri))) this.rereadProjectFiles();
      this.gathering ??= setTimeout(() => {
        this.gathering = undefined;
        session.findOutdated();
      }, EVENT_DELAY);
    });
    documents.onDidSave(({ document }) => {
      if (isConfigFile(document.uri)) this.rereadProjectFiles();
    });
    documents.onDidChangeContent(() => {
      this.recheckUnwatched();
      this.poll ??= setTimeout(() => this.look(), POLL_INTERVAL);
    });
    session.onOutdated(() => void this.refreshViews());
  }

  /** For when the client is ready for requests. */
  start(): void {
    const { connection, capabilities, workspace } = this.session;
    if (capabilities.workspace?.didChangeConfiguration?.dynamicRegistration)
      connection.client.register(DidChangeConfigurationNotification.type, { section: SECTION }).catch(ignore);
    if (capabilities.workspace?.workspaceFolders) {
      connection.workspace.onDidChangeWorkspaceFolders((event) => {
        workspace.changeFolders(event);
        this.session.relocate();
      });
    }
  }

  /** Runs a moment after typing, and then for as long as a list is open whose files nobody watches. */
  private look(): void {
    this.poll = undefined;
    const withLists = this.session.states.filter(({ latest }) => latest?.analysis.plans.length);
    if (withLists.length > 0 && this.watching === "not yet") this.meetFirstList();
    if (!withLists.some(({ place }) => this.isUnwatched(place))) return;
    this.lookAtDisk();
    this.poll = setTimeout(() => this.look(), POLL_INTERVAL);
  }

  private lookAtDisk(): void {
    this.recheckUnwatched();
    // This ends by finding the documents that are outdated.
    this.rereadProjectFiles();
  }

  /** File events are asked for only now, so that other work with markdown causes none. */
  private meetFirstList(): void {
    const { connection, capabilities } = this.session;
    this.watching = "no";
    // An editor that is starting may have asked for colours before it sent the document.
    if (capabilities.workspace?.semanticTokens?.refreshSupport)
      connection.sendRequest(SemanticTokensRefreshRequest.type).catch(ignore);
    if (!capabilities.workspace?.didChangeWatchedFiles?.dynamicRegistration) return;
    const watchers = [
      { globPattern: "**/*", kind: WatchKind.Create | WatchKind.Delete },
      { globPattern: `**/{${GITIGNORE},${CONFIG_FILE}}`, kind: WatchKind.Change },
    ];
    connection.client.register(DidChangeWatchedFilesNotification.type, { watchers }).then(() => {
      this.lookAtDisk();
      this.watching = "yes";
    }, ignore);
  }

  private isUnwatched({ folder, files }: Place): boolean {
    return files?.fileSystem.stamp !== undefined && (this.watching !== "yes" || !folder);
  }

  private recheckUnwatched(): void {
    for (const { place } of this.session.states) if (this.isUnwatched(place)) place.files?.recheckBeforeNextUse();
  }

  private rereadProjectFiles(): void {
    this.session.configuration.forgetProjectFiles();
    this.session.reconfigure();
  }

  /** These show waves, which files and settings can change. One request covers every document. */
  private async refreshViews(): Promise<void> {
    if (this.isRefreshDue) return;
    this.isRefreshDue = true;
    const { connection, capabilities, host } = this.session;
    await host.nextTurn();
    this.isRefreshDue = false;
    if (capabilities.workspace?.codeLens?.refreshSupport)
      connection.sendRequest(CodeLensRefreshRequest.type).catch(ignore);
    if (capabilities.workspace?.inlayHint?.refreshSupport)
      connection.sendRequest(InlayHintRefreshRequest.type).catch(ignore);
  }
}

/** A client that declines loses only what it declined. */
const ignore = (): void => undefined;
