import {
  commands,
  Disposable,
  env,
  languages,
  RelativePattern,
  Uri,
  window,
  workspace,
  type ExtensionContext,
  type TextDocument,
  type WebviewPanel,
} from "vscode";
import { State, type BaseLanguageClient } from "vscode-languageclient";
import type { Options } from "../../../server/src/protocol/preview";
import { MessageHandler } from "./messageHandler";
import { DocumentSource, nameOf } from "./documentSource";
import { PlanPublisher } from "./planPublisher";
import type { PreviewHost } from "./ports";
import { loadWebview } from "./webview";

const mayHoldTasks = ({ uri, languageId }: TextDocument): boolean =>
  uri.scheme !== "git" && (languageId === "markdown" || /\.(mdx?|jsonl?)$/i.test(uri.path));

/** Connects one preview to VS Code. Like the markdown preview, it moves on to each file with tasks that is opened. */
export class PlanPanel {
  private readonly host: PreviewHost;
  private handler: MessageHandler | undefined;
  private watcher: Disposable | undefined;

  constructor(
    context: ExtensionContext,
    client: BaseLanguageClient,
    readonly panel: WebviewPanel,
  ) {
    panel.iconPath = Uri.joinPath(context.extensionUri, "media/icon.png");
    this.host = {
      ask: (method, params) => client.sendRequest(method, params),
      post: loadWebview(context, panel, (message) => void this.handler?.receive(message)),
      copy: (text) => env.clipboard.writeText(text),
      run: (command, argument) => commands.executeCommand(command, argument),
    };
    const listeners = Disposable.from(
      workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        if (contentChanges.length > 0 && this.shows(document.uri)) this.refresh();
      }),
      workspace.onDidOpenTextDocument(({ uri }) => this.shows(uri) && this.refresh()),
      workspace.onDidCloseTextDocument(({ uri }) => this.shows(uri) && this.refresh()),
      workspace.onDidRenameFiles(({ files }) => {
        const moved = files.find(({ oldUri }) => this.shows(oldUri));
        if (moved) this.show(moved.newUri, this.handler?.publisher.current?.options);
      }),
      window.onDidChangeTextEditorSelection(({ textEditor, selections: [selection] }) => {
        // While the preview has the focus, the cursor moves only because a card was selected.
        if (!selection || panel.active || !panel.visible || !this.shows(textEditor.document.uri)) return;
        this.handler?.publisher.followCursor(textEditor.document.offsetAt(selection.active));
      }),
      window.onDidChangeActiveTextEditor((editor) => editor && void this.follow(editor.document)),
      // The server publishes again when settings or files have changed what a document means.
      languages.onDidChangeDiagnostics(({ uris }) => {
        if (panel.visible && uris.some((uri) => this.shows(uri))) this.handler?.publisher.recheckSoon();
      }),
      client.onDidChangeState(({ newState }) => newState === State.Running && this.refresh()),
    );
    panel.onDidDispose(() => {
      listeners.dispose();
      this.release();
    });
  }

  show(uri: Uri, options?: Options): void {
    if (this.shows(uri)) return void (options && this.handler?.publisher.showList(options.list));
    this.release();
    const publisher = new PlanPublisher(new DocumentSource(uri, this.panel), options ?? { list: 0 }, this.host);
    this.handler = new MessageHandler(publisher, this.host);
    this.panel.title = `Plan: ${nameOf(uri)}`;
    if (uri.scheme !== "untitled") this.watcher = this.watch(uri);
    this.refresh();
  }

  private shows(uri: Uri): boolean {
    return this.handler?.publisher.source.uri === uri.toString();
  }

  /** A hidden webview is unloaded, and asks for the plan when it is back. */
  private refresh(): void {
    if (this.panel.visible) void this.handler?.publisher.refresh();
  }

  /** Agents tick tasks off in files that nobody has open. */
  private watch(uri: Uri): Disposable {
    const watcher = workspace.createFileSystemWatcher(new RelativePattern(Uri.joinPath(uri, ".."), "*"));
    for (const on of [watcher.onDidChange, watcher.onDidCreate, watcher.onDidDelete]) {
      on((changed) => this.shows(changed) && this.refresh());
    }
    return watcher;
  }

  private async follow(document: TextDocument): Promise<void> {
    if (this.shows(document.uri) || !mayHoldTasks(document)) return;
    const query = { uri: document.uri.toString(), text: document.getText(), list: 0 };
    const preview = await this.host.ask("orchplan/preview", query).catch(() => undefined);
    if (preview?.plan && this.handler && window.activeTextEditor?.document === document) this.show(document.uri);
  }

  private release(): void {
    this.handler?.publisher.stop();
    this.watcher?.dispose();
    this.handler = this.watcher = undefined;
  }
}
