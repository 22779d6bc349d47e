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
  type TextEditor,
  type WebviewPanel,
} from "vscode";
import { State, type BaseLanguageClient } from "vscode-languageclient";
import { remember } from "../../../server/src/base/memo";
import type { Options, Shown } from "../../../server/src/protocol/preview";
import { EditHistory } from "./editHistory";
import { EditorFiles, nameOf } from "./editorFiles";
import { MessageHandler } from "./messageHandler";
import { PlanPublisher } from "./planPublisher";
import type { PreviewHost } from "./ports";
import type { RunPort } from "./runPort";
import { loadWebview } from "./webview";

const mayHoldTasks = ({ uri, languageId }: TextDocument): boolean =>
  uri.scheme !== "git" && (languageId === "markdown" || /\.(mdx?|jsonl?)$/i.test(uri.path));

export interface ShownPlan {
  /** The URI of its file, or of one of them. */
  readonly file: string;
  readonly options: Options;
  readonly hasFocus: boolean;
  consistsOf(uri: string): boolean;
}

/** Connects one preview to VS Code. Like the markdown preview, it moves on to each file with tasks that is opened. */
export class PlanPanel {
  private readonly host: PreviewHost;
  private handler: MessageHandler | undefined;
  /** By plan, so that an edit can still be undone after a look at another file. */
  private readonly histories = new Map<string, EditHistory>();
  private watcher: { readonly uri: string; dispose(): void } | undefined;

  constructor(
    context: ExtensionContext,
    client: BaseLanguageClient,
    runs: RunPort | undefined,
    readonly panel: WebviewPanel,
  ) {
    const post = loadWebview(context, panel, (message) => void this.handler?.receive(message));
    this.host = {
      files: new EditorFiles(),
      runs,
      ask: (method, params) => client.sendRequest(method, params),
      post: (message) => {
        if (message.type === "plan") this.settleOn(message);
        post(message);
      },
      copy: (text) => env.clipboard.writeText(text),
      executeCommand: (command, argument) => commands.executeCommand(command, argument),
    };
    const listeners = Disposable.from(
      workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        if (contentChanges.length > 0 && this.shows(document.uri)) this.refresh();
      }),
      workspace.onDidOpenTextDocument(({ uri }) => this.shows(uri) && this.refresh()),
      workspace.onDidCloseTextDocument(({ uri }) => this.shows(uri) && this.refresh()),
      workspace.onDidRenameFiles(({ files }) => {
        const moved = files.find(({ oldUri }) => oldUri.toString() === this.handler?.publisher.uri);
        if (moved) this.show(moved.newUri, this.handler?.publisher.current?.options);
      }),
      window.onDidChangeTextEditorSelection(({ textEditor }) => this.followCursor(textEditor)),
      window.onDidChangeActiveTextEditor((editor) => editor && void this.follow(editor)),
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

  /** The plan on screen, with the options that the person is trying. */
  get shown(): ShownPlan | undefined {
    const publisher = this.handler?.publisher;
    if (!publisher?.current?.preview.plan) return undefined;
    const { uri, options, preview } = publisher.current;
    const file = preview.plan?.tasks[0]?.uri ?? uri;
    return { file, options, hasFocus: this.panel.active, consistsOf: (other) => publisher.consistsOf(other) };
  }

  show(uri: Uri, options?: Options): void {
    if (this.handler?.publisher.consistsOf(uri.toString()))
      return void (options && this.handler.publisher.showList(options.list));
    this.release();
    const publisher = new PlanPublisher(uri.toString(), options ?? {}, this.host);
    const history = () => remember(this.histories, publisher.uri, () => new EditHistory());
    this.handler = new MessageHandler(publisher, history, this.host);
    this.panel.title = `Plan: ${nameOf(uri)}`;
    this.refresh();
  }

  private shows(uri: Uri): boolean {
    return this.handler?.publisher.concerns(uri.toString()) ?? false;
  }

  /** A hidden webview is unloaded, and asks for the plan when it is back. */
  private refresh(): void {
    if (this.panel.visible) void this.handler?.publisher.refresh();
  }

  /** Only the server's answer says whether the plan is one file or a folder of them. */
  private settleOn({ uri: address, preview }: Shown): void {
    if (this.watcher?.uri === address) return;
    const uri = Uri.parse(address);
    this.panel.title = `Plan: ${nameOf(uri)}`;
    this.watcher?.dispose();
    if (uri.scheme === "untitled") return;
    // Agents tick tasks off in files that nobody has open.
    const pattern =
      preview.folder === undefined ? new RelativePattern(Uri.joinPath(uri, ".."), "*") : new RelativePattern(uri, "**");
    const watcher = workspace.createFileSystemWatcher(pattern);
    for (const on of [watcher.onDidChange, watcher.onDidCreate, watcher.onDidDelete]) {
      on((changed) => this.shows(changed) && this.refresh());
    }
    this.watcher = { uri: address, dispose: () => void watcher.dispose() };
  }

  private followCursor({ document, selection }: TextEditor): void {
    // While the preview has the focus, the cursor moves only because a card was selected.
    if (this.panel.active || !this.panel.visible || !this.shows(document.uri)) return;
    this.handler?.publisher.followCursor({ uri: document.uri.toString(), offset: document.offsetAt(selection.active) });
  }

  private async follow(editor: TextEditor): Promise<void> {
    const { document } = editor;
    const publisher = this.handler?.publisher;
    if (publisher?.consistsOf(document.uri.toString())) {
      // In a plan over many files, going to a file is going to its task.
      if (publisher.uri !== document.uri.toString()) this.followCursor(editor);
      return;
    }
    if (!mayHoldTasks(document)) return;
    const query = { uri: document.uri.toString(), text: document.getText() };
    const preview = await this.host.ask("orchplan/preview", query).catch(() => undefined);
    if (preview?.plan && this.handler && window.activeTextEditor?.document === document) this.show(document.uri);
  }

  private release(): void {
    this.handler?.publisher.stop();
    this.watcher?.dispose();
    this.handler = this.watcher = undefined;
  }
}
