import {
  CodeLensRefreshRequest,
  DidChangeConfigurationNotification,
  DidChangeWatchedFilesNotification,
  Emitter,
  FileChangeType,
  InlayHintRefreshRequest,
  SemanticTokensRefreshRequest,
} from "vscode-languageserver";
import type { URI } from "vscode-uri";
import { once } from "../../base/memo";
import { isConfigFile, type Session } from "./session";
import { SECTION } from "./workspace/configuration";
import { parseUri } from "./workspace/fileSystem";
import { GITIGNORE } from "./workspace/listing";
import type { Place } from "./workspace/workspace";

/** Milliseconds between looks at the disk, where no file events come. */
const POLL_INTERVAL = 1_000;

/** A checkout or an install sends file events in a flood. They are gathered for this many milliseconds. */
const EVENT_DELAY = 50;

/** Follows all that can change an analysis besides its text: files, settings and workspace folders. */
export class Changes {
  private hasMetList = false;
  private isWatching = false;
  private poll: ReturnType<typeof setTimeout> | undefined;
  private gathering: ReturnType<typeof setTimeout> | undefined;
  private isRefreshDue = false;
  private readonly fileChanged = new Emitter<{ file: URI; type: FileChangeType }>();
  private readonly settingsChanged = new Emitter<undefined>();

  readonly onFileChanged = this.fileChanged.event;
  /** The editor's settings, a project file or the workspace folders have changed. */
  readonly onSettingsChanged = this.settingsChanged.event;

  constructor(private readonly session: Session) {
    const { connection, documents, configuration, workspace, planFilePool } = session;
    connection.onDidChangeConfiguration(({ settings }) => {
      configuration.editorChanged(settings);
      session.reconfigure();
      this.settingsChanged.fire(undefined);
    });
    connection.onDidChangeWatchedFiles(({ changes }) => {
      for (const { uri, type } of changes) {
        const file = parseUri(uri);
        if (type !== FileChangeType.Changed || file.path.endsWith(`/${GITIGNORE}`)) workspace.changed(file);
        planFilePool.fileChanged(file, type);
        this.fileChanged.fire({ file, type });
      }
      if (changes.some(({ uri }) => isConfigFile(uri))) {
        this.rereadProjectFiles();
        this.settingsChanged.fire(undefined);
      }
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
        this.settingsChanged.fire(undefined);
      });
    }
  }

  /** File events are asked for only when they are needed, so that other work with markdown causes none. */
  readonly watchFiles = once(async (): Promise<void> => {
    const { connection, capabilities } = this.session;
    if (!capabilities.workspace?.didChangeWatchedFiles?.dynamicRegistration) return;
    // Any file may be named in a scope, or be one that a format keeps beside its plan.
    const watchers = [{ globPattern: "**/*" }];
    await connection.client.register(DidChangeWatchedFilesNotification.type, { watchers }).then(() => {
      this.lookAtDisk();
      this.isWatching = true;
    }, ignore);
  });

  /** Runs a moment after typing, and then for as long as a list is open whose files nobody watches. */
  private look(): void {
    this.poll = undefined;
    const withLists = this.session.states.filter(({ latest }) => latest?.analysis.plans.length);
    if (withLists.length > 0 && !this.hasMetList) this.meetFirstList();
    if (!withLists.some(({ place }) => this.isUnwatched(place))) return;
    this.lookAtDisk();
    this.poll = setTimeout(() => this.look(), POLL_INTERVAL);
  }

  private lookAtDisk(): void {
    this.recheckUnwatched();
    const unwatched = this.session.states.filter(({ place }) => this.isUnwatched(place));
    for (const planFiles of new Set(unwatched.map((state) => state.planFiles))) planFiles?.compareWithDisk();
    // This ends by finding the documents that are outdated.
    this.rereadProjectFiles();
  }

  private meetFirstList(): void {
    const { connection, capabilities } = this.session;
    this.hasMetList = true;
    // An editor that is starting may have asked for colours before it sent the document.
    if (capabilities.workspace?.semanticTokens?.refreshSupport)
      connection.sendRequest(SemanticTokensRefreshRequest.type).catch(ignore);
    void this.watchFiles();
  }

  private isUnwatched({ folder, files }: Place): boolean {
    return files?.fileSystem.stamp !== undefined && (!this.isWatching || !folder);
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
