export interface FileFacts {
  readonly kind: "file" | "folder" | "other";
  readonly size: number;
  readonly modifiedAt: number;
  readonly executable: boolean;
}

/** Text that an owner keeps. `file` is a path, or the command that prints it when there is no file to open. */
export interface Source {
  readonly file: string;
  /** Without the byte-order mark. */
  readonly text: string;
  readonly hasByteOrderMark?: boolean;
}

export interface ProgramResult {
  readonly ok: boolean;
  readonly output: string;
  readonly complaint: string;
}

export type Row = Readonly<Record<string, unknown>>;

export interface Paths {
  readonly sep: string;
  readonly delimiter: string;
  join(...parts: string[]): string;
  resolve(...parts: string[]): string;
  dirname(path: string): string;
  basename(path: string, suffix?: string): string;
  isAbsolute(path: string): boolean;
}

/** All that an audit knows of the world. Nothing here changes anything. */
export interface Machine {
  readonly platform: string;
  readonly home: string;
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly timeZone: string;
  readonly path: Paths;
  now(): number;
  /** A short hash. */
  readonly digest: (text: string) => string;
  /** Follows links. Undefined when nothing is there, or a link leads nowhere. */
  stat(path: string): FileFacts | undefined;
  realPath(path: string): string;
  /** Sorted names; none if there is no such folder. Throws a `Refusal` if it may not be listed. */
  list(folder: string): readonly { readonly name: string; readonly kind: "file" | "folder" | "link" | "other" }[];
  /** Throws a `Refusal` that names the cause. */
  read(path: string, maxBytes: number): Source;
  /** A few kilobytes from one end of a file of any size, or nothing if it cannot be read. */
  peek(path: string, end: "start" | "end"): string;
  /** The paths that git tracks in a repository, with forward slashes. Undefined if git cannot say. */
  tracked(repository: string): readonly string[] | undefined;
  /** Every row of those tables that the SQLite database has. */
  tables(database: string, names: readonly string[]): Promise<ReadonlyMap<string, readonly Row[]>>;
  /** Runs a scheduler's own command, never one that a prompt or a skill names. */
  ask(program: string, args: readonly string[]): Promise<ProgramResult>;
}

/** What a repair needs beyond reading. An audit is never handed one. */
export interface Writer {
  /** Why `replace` would refuse this file, such as "it is read-only". */
  obstacleTo(file: string): string | undefined;
  /** Runs `work` while no other repair holds `target`. */
  hold<T>(target: string, work: () => Promise<T>): Promise<T>;
  /** Replaces a file atomically, provided that it still has the text of `source`. */
  replace(source: Source, text: string): Promise<void>;
  /** Runs a scheduler's own command for changing a task. */
  tell(program: string, args: readonly string[], input?: string): Promise<ProgramResult>;
}
