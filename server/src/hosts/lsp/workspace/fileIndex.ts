import { type URI, Utils } from "vscode-uri";
import { recently, remember } from "../../../base/memo";
import type { ProjectFiles } from "../../../planner";
import { PendingWork } from "./pendingWork";
import type { FileSystem } from "./fileSystem";
import { fold, type Listing, readListing } from "./listing";

/**
 * How long, in milliseconds, an answer waits for folders to arrive. On a disk a plan is right without them, since
 * `exists` is always exact there; elsewhere an early answer could be a false squiggle.
 */
const PATIENCE = { disk: 150, client: 2_000 };

const MAY_LEAVE_ROOT = /^(\/|\w:)|\.\./;

interface Folder {
  readonly path: string;
  readonly parent?: Folder;
  readonly children: Map<string, Folder>;
  listing?: Listing;
  /** The listing is out of date, or there is none yet. */
  stale: boolean;
  reading?: Promise<void>;
  /** The value of `FileIndex.recheckRequests` when the listing was last compared with the disk. */
  checked: number;
}

/** The listings that a result was computed from. An unread folder has none. */
export type ListingsUsed = ReadonlyMap<string, Listing | undefined>;

const newFolder = (path: string, parent?: Folder): Folder => ({
  path,
  parent,
  children: new Map(),
  stale: true,
  checked: 0,
});

const segmentsOf = (path: string): string[] => path.split("/").filter((name) => name !== "" && name !== ".");

/** Every keystroke asks about each path of a plan again. */
const partsOf = recently((path) => {
  const segments = segmentsOf(path);
  return {
    folders: segments.slice(0, -1),
    name: segments.at(-1),
    whole: segments.join("/") || ".",
    mayLeaveRoot: MAY_LEAVE_ROOT.test(path),
  };
});

/**
 * The files of one project. It answers at once from the folders that it has read, and starts to read those that it
 * was asked for in vain. Whoever needs the whole truth computes again when they have arrived.
 */
export class FileIndex implements ProjectFiles {
  private readonly top = newFolder("");
  private listingsUsed: Map<string, Listing | undefined> | undefined;
  private recheckRequests = 0;
  private readonly readings: PendingWork;
  readonly realPath: ProjectFiles["realPath"];

  constructor(
    readonly root: URI,
    readonly fileSystem: FileSystem,
    private readonly events: { nextTurn: () => Promise<void>; onIdle: () => void },
  ) {
    this.readings = new PendingWork(fileSystem.exists ? PATIENCE.disk : PATIENCE.client, events.onIdle);
    this.realPath = fileSystem.realPath && ((path) => this.withoutLinks(path) ?? fileSystem.realPath?.(root, path));
  }

  list(folder: string): readonly string[] {
    const { listing, rest } = this.descend(segmentsOf(folder));
    return (rest.length === 0 && listing?.names) || [];
  }

  exists(path: string): boolean {
    const { folders, name: lastName } = partsOf(path);
    const { listing, rest } = this.descend(folders);
    const name = rest[0] ?? lastName;
    if (name === undefined) return true;
    const kind = listing?.kinds.get(name);
    if (kind === "file" || kind === "folder") return rest.length === 0;
    // Only the disk knows where a link leads, and whether it minds letter case.
    const isAbsent =
      listing && !kind && name !== ".." && !listing.kinds.has(fold(name)) && !listing.folded.has(fold(name));
    return !isAbsent && (this.fileSystem.exists?.(Utils.joinPath(this.root, path)) ?? kind !== undefined);
  }

  readonly textOf = (path: string): string | undefined => this.fileSystem.textOf?.(Utils.joinPath(this.root, path));

  isFile(path: string): boolean {
    const { folders, name = "" } = partsOf(path);
    const { listing, rest } = this.descend(folders);
    return rest.length === 0 && listing?.kinds.get(name) === "file";
  }

  /** `list`, but waiting for the folder however long it takes. */
  async read(folder: string): Promise<readonly string[]> {
    await this.readDown(segmentsOf(folder));
    return this.list(folder);
  }

  /** Notes which listings `compute` looks at. */
  track<Value>(compute: () => Value): { value: Value; listingsUsed: ListingsUsed } {
    const listingsUsed = (this.listingsUsed = new Map());
    try {
      return { value: compute(), listingsUsed };
    } finally {
      this.listingsUsed = undefined;
    }
  }

  /** Whether computing again would see the same. */
  holds(listingsUsed: ListingsUsed): boolean {
    return [...listingsUsed].every(([path, listing]) => this.descend(segmentsOf(path)).listing === listing);
  }

  /** Whether it is worth computing again: folders were missing, and they came before patience ran out. */
  async improves(listingsUsed: ListingsUsed): Promise<boolean> {
    return [...listingsUsed.values()].includes(undefined) && this.readings.cleared;
  }

  /** Computes again until no folder is missing, or the missing ones are slow. */
  async complete<Value>(compute: () => Value): Promise<Value> {
    const deadline = Date.now() + this.readings.patience;
    for (;;) {
      const { value, listingsUsed } = this.track(compute);
      if (Date.now() > deadline || !(await this.improves(listingsUsed))) return value;
    }
  }

  /** Takes note that a file or folder has come or gone, or that a `.gitignore` has changed. */
  changed(path: string): void {
    let folder = this.top;
    const segments = segmentsOf(path);
    for (const [index, name] of segments.entries()) {
      const child = folder.children.get(name);
      if (index === segments.length - 1) folder.children.delete(name);
      else if (child) {
        folder = child;
        continue;
      } else if (folder.listing?.kinds.get(name) === "folder") return;
      break;
    }
    folder.stale = true;
    folder.reading = undefined;
  }

  /** For when no file events come: each listing is compared with the disk before its next use. */
  recheckBeforeNextUse(): void {
    this.recheckRequests++;
  }

  /** The path itself, if the listings show that it passes through no link. That spares a keystroke the disk. */
  private withoutLinks(path: string): string | undefined {
    const { folders, name = "", whole, mayLeaveRoot } = partsOf(path);
    if (mayLeaveRoot) return undefined;
    const { listing, rest } = this.descend(folders);
    return listing && listing.kinds.get(rest[0] ?? name) !== "link" ? whole : undefined;
  }

  /** Follows `segments` as far as they name folders. Gives no listing if it meets a folder that is still unread. */
  private descend(segments: readonly string[]): { listing?: Listing; rest: readonly string[] } {
    let folder = this.top;
    for (let depth = 0; ; depth++) {
      const listing = this.listingOf(folder);
      const child = listing && this.childOf(folder, segments[depth]);
      if (!child) {
        this.listingsUsed?.set(folder.path, listing);
        if (!listing) this.readings.add(this.readDown(segments));
        return { listing, rest: segments.slice(depth) };
      }
      folder = child;
    }
  }

  private listingOf(folder: Folder): Listing | undefined {
    if (!folder.stale && folder.checked !== this.recheckRequests) folder.stale = !folder.listing?.isCurrent();
    folder.checked = this.recheckRequests;
    return folder.stale ? undefined : folder.listing;
  }

  private childOf(folder: Folder, name: string | undefined): Folder | undefined {
    if (name === undefined || folder.listing?.kinds.get(name) !== "folder") return undefined;
    return remember(folder.children, name, () => newFolder(folder.path ? `${folder.path}/${name}` : name, folder));
  }

  private async readDown(segments: readonly string[]): Promise<void> {
    let folder: Folder | undefined = this.top;
    for (let depth = 0; folder; depth++) {
      while (!this.listingOf(folder)) await (folder.reading ??= this.readFolder(folder));
      folder = this.childOf(folder, segments[depth]);
    }
  }

  private readFolder(folder: Folder): Promise<void> {
    const { fileSystem, root, events } = this;
    const outer = folder.parent?.listing?.rules;
    const reading: Promise<void> = readListing(fileSystem, root, folder.path, outer, events.nextTurn).then(
      (listing) => {
        // A change that came meanwhile has started another reading.
        if (folder.reading !== reading) return;
        for (const name of folder.children.keys())
          if (listing.gitignore !== folder.listing?.gitignore || !listing.kinds.has(name)) folder.children.delete(name);
        Object.assign(folder, { listing, stale: false, reading: undefined, checked: this.recheckRequests });
      },
    );
    return reading;
  }
}
