import {
  Disposable,
  EventEmitter,
  type FileChangeEvent,
  FileChangeType,
  type FileStat,
  FileSystemError,
  type FileSystemProvider,
  FileType,
  type Uri,
  workspace,
} from "vscode";
import { promptUri } from "../places";
import { reasonOf } from "../server";
import type { PromptStore } from "./store";

const unsupported = (): never => {
  throw FileSystemError.NoPermissions("A saved task is created, renamed and deleted in its scheduler.");
};

/** Other features look for files beside a document, and keep its query when they do. */
function taskOf(uri: Uri): string {
  if (uri.path !== promptUri(uri.query).path) throw FileSystemError.FileNotFound(uri);
  return uri.query;
}

/** Saved prompts as markdown files. Saving one only keeps its text, so it never fails: the review writes it. */
export class PromptFiles implements FileSystemProvider {
  private readonly changed = new EventEmitter<FileChangeEvent[]>();
  readonly onDidChangeFile = this.changed.event;
  /** The editor reads a file again only if its time has moved on. */
  private modifiedAt = Date.now();

  constructor(private readonly store: PromptStore) {}

  /** Has the editor read the prompt again, which it does unless it has unsaved edits. */
  reload(uri: Uri): void {
    this.modifiedAt = Math.max(Date.now(), this.modifiedAt + 1);
    this.changed.fire([{ type: FileChangeType.Changed, uri }]);
  }

  /** With a size that never changes, the editor sees no conflicts of its own, and leaves them to the review. */
  stat(uri: Uri): FileStat {
    const isFolder = promptUri(uri.query).path.startsWith(uri.path.replace(/\/?$/, "/"));
    if (!isFolder) taskOf(uri);
    return { type: isFolder ? FileType.Directory : FileType.File, ctime: 0, mtime: this.modifiedAt, size: 0 };
  }

  async readFile(uri: Uri): Promise<Uint8Array> {
    const text = await this.store.load(taskOf(uri)).catch((error: unknown) => {
      throw FileSystemError.Unavailable(reasonOf(error));
    });
    return workspace.encode(text, { uri });
  }

  async writeFile(uri: Uri, content: Uint8Array): Promise<void> {
    await this.store.keep(taskOf(uri), await workspace.decode(content, { uri }));
  }

  readonly watch = (): Disposable => Disposable.from();
  readonly readDirectory = (): [] => [];
  readonly createDirectory = unsupported;
  readonly delete = unsupported;
  readonly rename = unsupported;
}
