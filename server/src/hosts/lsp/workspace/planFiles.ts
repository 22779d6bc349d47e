import type { TextDocument } from "vscode-languageserver-textdocument";
import type { URI } from "vscode-uri";
import { Refusal } from "../../../base/refusal";
import { baseName, limits, parentOf, ParseCache, type PlanWorkspace } from "../../../planner";
import type { FileSystem } from "./fileSystem";

/** UTF-8 takes up to three bytes for one of JavaScript's characters. */
export const MAX_PLAN_BYTES = 3 * limits.characters;

/** What was last read from a file or a folder. */
interface Copy<Value> {
  readonly uri: URI;
  value: Value;
  stamp?: string;
  /** The latest reading. An earlier one that ends later is dropped. */
  reading?: Promise<void>;
}

/**
 * The files that one plan is read from: its members, and what its tool keeps beside them. It answers at once, from an
 * open document or from its copy of the disk, and starts to read what it was asked for in vain. Whoever needs the
 * whole plan waits for `arrival` and asks again.
 */
export class PlanFiles implements PlanWorkspace {
  readonly cache = new ParseCache();
  /** Grows whenever an answer would differ from the one that was given before. */
  revision = 0;
  private readonly texts = new Map<string, Copy<string | Refusal | undefined>>();
  private readonly listings = new Map<string, Copy<readonly string[]>>();
  /** The folders above all that was read, since only one event comes when a folder is moved or deleted. */
  private readonly ancestors = new Set<string>();
  private readonly readings = new Set<Promise<void>>();

  /** `uri` is the plan's file, or its folder. */
  constructor(
    readonly uri: URI,
    private readonly fileSystem: FileSystem,
    readonly openDocument: (path: string) => TextDocument | undefined,
    private readonly onChanged: () => void,
  ) {}

  read(path: string): string | undefined {
    if (!this.texts.has(path)) this.readText(path);
    const text = this.knownText(path);
    if (text instanceof Refusal) throw text;
    return text;
  }

  /** Unlike `read`, this starts nothing. */
  knownText(path: string): string | Refusal | undefined {
    return this.openDocument(path)?.getText() ?? this.texts.get(path)?.value;
  }

  list(folder: string): readonly string[] {
    if (!this.listings.has(folder)) this.readListing(folder);
    return this.listings.get(folder)?.value ?? [];
  }

  /** False for a document that stays open after its file was moved or deleted. */
  isListed(path: string): boolean {
    return this.listings.get(parentOf(path))?.value.includes(baseName(path)) ?? false;
  }

  /** Resolves when what is being read has arrived. Undefined if nothing is. */
  get arrival(): Promise<unknown> | undefined {
    return this.readings.size > 0 ? Promise.all(this.readings) : undefined;
  }

  /** Takes note that a document was opened, edited or closed. */
  documentChanged(path: string): void {
    if (this.texts.has(path) || this.isListed(path)) this.changed();
  }

  /** Takes note that a file or folder has come or gone, or with `isEdit` that a file was written. */
  fileChanged(path: string, isEdit: boolean): void {
    if (this.texts.has(path)) this.readText(path);
    if (isEdit) return;
    for (let folder = path; folder !== ""; folder = parentOf(folder))
      if (this.listings.has(folder)) this.readListing(folder);
    if (this.ancestors.has(path)) this.readAgain((inner) => inner.startsWith(`${path}/`));
  }

  /** For when no file events come, or one may still be on its way. Without a disk, all is read again. */
  compareWithDisk(): void {
    this.readAgain((_, { uri, stamp }) => stamp === undefined || this.fileSystem.stamp?.(uri) !== stamp);
  }

  private readAgain(isDue: (path: string, copy: Copy<unknown>) => boolean): void {
    for (const [path, copy] of this.texts) if (isDue(path, copy)) this.readText(path);
    for (const [path, copy] of this.listings) if (isDue(path, copy)) this.readListing(path);
  }

  private readText(path: string): void {
    const copy = this.texts.get(path) ?? { uri: this.uri.with({ path }), value: undefined };
    this.texts.set(path, copy);
    const read = (uri: URI) =>
      this.fileSystem.readFile(uri, MAX_PLAN_BYTES).then((text) => text ?? undefined, toRefusal);
    // While the file is open its text on disk counts for nothing.
    this.update(path, copy, read, (before, after) => before === after || this.openDocument(path) !== undefined);
  }

  private readListing(folder: string): void {
    const copy = this.listings.get(folder) ?? { uri: this.uri.with({ path: folder }), value: [] };
    this.listings.set(folder, copy);
    const read = async (uri: URI): Promise<readonly string[]> => {
      const entries = (await this.fileSystem.readDirectory(uri).catch(() => null)) ?? [];
      return entries.map(({ name, kind }) => (kind === "folder" ? `${name}/` : name)).sort();
    };
    this.update(folder, copy, read, (before, after) => before.join("\0") === after.join("\0"));
  }

  /** The old value stands until the new one arrives, so that a member never seems to be missing for a moment. */
  private update<Value>(
    path: string,
    copy: Copy<Value>,
    read: (uri: URI) => Promise<Value>,
    answersTheSame: (before: Value, after: Value) => boolean,
  ): void {
    for (let folder = parentOf(path); folder !== "" && !this.ancestors.has(folder); folder = parentOf(folder))
      this.ancestors.add(folder);
    copy.stamp = this.fileSystem.stamp?.(copy.uri);
    const reading: Promise<void> = read(copy.uri).then((value) => {
      this.readings.delete(reading);
      if (copy.reading !== reading) return;
      const before = copy.value;
      copy.value = value;
      if (!answersTheSame(before, value)) this.changed();
    });
    this.readings.add((copy.reading = reading));
  }

  private changed(): void {
    this.revision++;
    this.onChanged();
  }
}

const toRefusal = (error: unknown): Refusal =>
  error instanceof Refusal ? error : new Refusal(`cannot read this file: ${(error as Error).message}`);
