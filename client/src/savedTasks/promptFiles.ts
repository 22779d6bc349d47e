import {
  commands,
  Disposable,
  EventEmitter,
  type FileChangeEvent,
  FileChangeType,
  type FileStat,
  FileSystemError,
  type FileSystemProvider,
  FileType,
  TabInputTextDiff,
  TextDocumentSaveReason,
  type Uri,
  window,
  workspace,
} from "vscode";
import type { SavedPrompt } from "../../../server/src/protocol/audit";
import { PROMPT_SCHEME, promptUri } from "./places";
import { type Ask, reasonOf } from "./server";

/** The left side of the diff. */
const SAVED_SCHEME = "orchplan-saved-prompt";

type Opened = SavedPrompt & { readonly modifiedAt: number };

const unsupported = (): never => {
  throw FileSystemError.NoPermissions("A saved task is created, renamed and deleted in its scheduler.");
};

/** Saved prompts as markdown files. Writing one shows the diff, and then goes through the guarded repair. */
export class PromptFiles implements FileSystemProvider {
  private readonly changed = new EventEmitter<FileChangeEvent[]>();
  readonly onDidChangeFile = this.changed.event;
  /** Each prompt as it was when the person began to edit it. */
  private readonly opened = new Map<string, Opened>();
  private readonly savedByHand = new Set<string>();

  constructor(
    private readonly ask: Ask,
    private readonly onRepaired: () => void,
  ) {}

  register(): Disposable {
    return Disposable.from(
      workspace.registerFileSystemProvider(PROMPT_SCHEME, this, { isCaseSensitive: true }),
      workspace.registerTextDocumentContentProvider(SAVED_SCHEME, {
        provideTextDocumentContent: ({ query }) => this.opened.get(query)?.text,
      }),
      workspace.onWillSaveTextDocument(({ document: { uri }, reason }) => {
        if (uri.scheme === PROMPT_SCHEME && reason === TextDocumentSaveReason.Manual) this.savedByHand.add(uri.query);
      }),
      workspace.onDidCloseTextDocument(({ uri }) => uri.scheme === PROMPT_SCHEME && this.opened.delete(uri.query)),
    );
  }

  /** Opens the prompt as its scheduler has it now, unless there are edits to keep. */
  async edit(uri: Uri): Promise<void> {
    const editing = workspace.textDocuments.some(
      (document) => document.isDirty && document.uri.toString() === uri.toString(),
    );
    if (!editing) this.show(uri, await this.ask("orchplan/readSavedPrompt", { task: uri.query }));
    await window.showTextDocument(uri, { preview: false });
    const { notRepairable } = await this.current(uri);
    if (notRepairable)
      void window.showWarningMessage(
        `This prompt cannot be saved from here: ${notRepairable}. Edit it here, then paste it into its scheduler.`,
      );
  }

  async stat(uri: Uri): Promise<FileStat> {
    if (promptUri(uri.query).path.startsWith(uri.path.replace(/\/?$/, "/")))
      return { type: FileType.Directory, ctime: 0, mtime: 0, size: 0 };
    const { text, modifiedAt } = await this.current(uri);
    return { type: FileType.File, ctime: 0, mtime: modifiedAt, size: Buffer.byteLength(text) };
  }

  async readFile(uri: Uri): Promise<Uint8Array> {
    return workspace.encode((await this.current(uri)).text, { uri });
  }

  async writeFile(uri: Uri, content: Uint8Array): Promise<void> {
    const task = uri.query;
    // The editor pauses Auto Save for a file after one failure, and keeps its edits.
    if (!this.savedByHand.delete(task))
      throw new Error("Auto Save does not change a scheduled task. Save by hand to review the diff.");
    const text = await workspace.decode(content, { uri });
    const before = await this.current(uri);
    if (text === before.text) return;
    const now = await this.ask("orchplan/readSavedPrompt", { task });
    if (now.revision !== before.revision) {
      this.opened.set(task, { ...now, modifiedAt: before.modifiedAt });
      throw new Error(
        "The task changed since it was opened, so nothing was written. Save again to compare your text with the new one.",
      );
    }
    if (!now.notRepairable && !(await this.confirm(uri, now))) throw new Error("The saved prompt was left as it was.");
    const after = await this.repair(uri, now.revision, text);
    const { saved, available, ran } = after.claims;
    void window
      .showInformationMessage(`Read back ${task}. Saved: ${saved}. Available: ${available}. Ran: ${ran}.`, "Undo")
      .then(async (undo) => {
        if (undo)
          await this.repair(uri, after.revision, before.text).catch((error: unknown) =>
            window.showErrorMessage(reasonOf(error)),
          );
      });
  }

  readonly watch = (): Disposable => Disposable.from();
  readonly readDirectory = (): [] => [];
  readonly createDirectory = unsupported;
  readonly delete = unsupported;
  readonly rename = unsupported;

  private async current(uri: Uri): Promise<Opened> {
    // Other features look for files beside a document, and keep its query when they do.
    if (uri.path !== promptUri(uri.query).path) throw FileSystemError.FileNotFound(uri);
    const known = this.opened.get(uri.query);
    if (known) return known;
    const prompt = await this.ask("orchplan/readSavedPrompt", { task: uri.query }).catch((error: unknown) => {
      throw FileSystemError.Unavailable(reasonOf(error));
    });
    // A restored tab's edits must not look older than the file that they came from.
    const opened = { ...prompt, modifiedAt: 0 };
    this.opened.set(uri.query, opened);
    return opened;
  }

  private show(uri: Uri, prompt: SavedPrompt): void {
    this.opened.set(uri.query, { ...prompt, modifiedAt: Date.now() });
    this.changed.fire([{ type: FileChangeType.Changed, uri }]);
  }

  private async repair(uri: Uri, revision: string, text: string) {
    const after = await this.ask("orchplan/repairSavedPrompt", { task: uri.query, revision, text });
    this.show(uri, after);
    this.onRepaired();
    return after;
  }

  /** A pick, not a dialog, so that the diff can be scrolled while the question stands. */
  private async confirm(uri: Uri, { revision }: SavedPrompt): Promise<boolean> {
    const saved = uri.with({ scheme: SAVED_SCHEME, fragment: revision });
    await commands.executeCommand("vscode.diff", saved, uri, `${uri.query}: saved ↔ new`);
    // One row and no title: a taller pick would hide the first line, which is often the whole prompt.
    const choice = await window.showQuickPick(
      [{ label: "Write the new prompt", description: "nothing else in the task changes" }],
      {
        placeHolder: `Change ${uri.query}? Enter writes it; Escape goes back to editing.`,
        ignoreFocusOut: true,
      },
    );
    await window.showTextDocument(uri, { preview: false });
    const tabs = window.tabGroups.all.flatMap(({ tabs }) => tabs);
    void window.tabGroups.close(
      tabs.filter(({ input }) => input instanceof TabInputTextDiff && input.original.scheme === SAVED_SCHEME),
    );
    return choice !== undefined;
  }
}
