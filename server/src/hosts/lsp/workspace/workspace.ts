import type { InitializeParams, WorkspaceFoldersChangeEvent } from "vscode-languageserver";
import { URI, Utils } from "vscode-uri";
import { remember } from "../../../base/memo";
import type { Host } from "../host";
import { FileIndex } from "./fileIndex";
import { type FileSystem, parseUri, pathWithin } from "./fileSystem";

/** Where a document lives. */
export interface Place {
  /** The file that holds it, which for a cell is its notebook. An untitled document has none. */
  readonly file?: URI;
  readonly folder?: URI;
  /** The files of its project, unless nobody can read them. */
  readonly files?: FileIndex;
}

/** Schemes whose documents are not files, though their path may be that of one. */
const STAND_INS = ["untitled", "vscode-notebook-cell"];

export const isStandIn = ({ scheme }: URI): boolean => STAND_INS.includes(scheme);

/** The workspace folders, and one index for each project that a document has asked about. */
export class Workspace {
  folders: readonly URI[] = [];
  private readonly indexes = new Map<string, FileIndex>();
  private client: FileSystem | undefined;

  constructor(
    private readonly host: Host,
    private readonly onFoldersRead: () => void,
  ) {}

  initialize(params: InitializeParams, client: FileSystem | undefined): void {
    // Older clients, such as Neovim 0.7, may give only these.
    const { rootUri, rootPath } = params as { rootUri?: string | null; rootPath?: string | null };
    const root = rootUri ?? (rootPath && URI.file(rootPath).toString());
    const folders = params.workspaceFolders?.map(({ uri }) => uri) ?? [];
    this.folders = (folders.length === 0 && root ? [root] : folders).map(parseUri);
    this.client = client;
  }

  changeFolders({ added, removed }: WorkspaceFoldersChangeEvent): void {
    const gone = new Set(removed.map(({ uri }) => URI.parse(uri).toString()));
    const kept = this.folders.filter((folder) => !gone.has(folder.toString()));
    this.folders = [...kept, ...added.map(({ uri }) => parseUri(uri))];
    this.indexes.clear();
  }

  /** The project is the workspace folder. Outside any, it is what the command line would take. */
  placeOf(uri: string): Place {
    const file = this.fileOf(parseUri(uri));
    const [folder] = file
      ? this.folders
          .filter((each) => pathWithin(each, file) !== undefined)
          .sort((a, b) => b.path.length - a.path.length)
      : this.folders;
    const isOnDisk = !file || file.scheme === "file";
    const outside = (): URI | undefined => this.host.rootOf?.(file && Utils.dirname(file), this.folders[0]);
    const root = folder ?? (isOnDisk ? outside() : undefined);
    return { file, folder, files: root && this.indexOf(root) };
  }

  fileSystemOf({ scheme }: URI): FileSystem | undefined {
    return (scheme === "file" ? this.host.disk : undefined) ?? this.client;
  }

  changed(file: URI): void {
    for (const index of this.indexes.values()) {
      const path = pathWithin(index.root, file);
      if (path !== undefined) index.changed(path);
    }
  }

  private fileOf(document: URI): URI | undefined {
    if (!isStandIn(document)) return document.with({ fragment: "" });
    const { path } = document;
    if (!path.startsWith("/")) return undefined;
    const folder = this.folders.find((each) => pathWithin(each, each.with({ path })));
    return folder?.with({ path }) ?? URI.from({ scheme: "file", path });
  }

  private indexOf(root: URI): FileIndex | undefined {
    const fileSystem = this.fileSystemOf(root);
    if (!fileSystem) return undefined;
    const events = { nextTurn: () => this.host.nextTurn(), onIdle: this.onFoldersRead };
    return remember(this.indexes, root.toString(), () => new FileIndex(root, fileSystem, events));
  }
}
