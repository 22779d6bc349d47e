// Where runs are kept, and how their journals are read. The guard uses this, so it loads nothing heavy.
import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { Refusal } from "../../base/refusal";
import {
  apply,
  JOURNAL_VERSION,
  type JournalState,
  migrate,
  NO_RUN,
  openWorkOf,
  type RecordedEvent,
  type TaskEntry,
  type VersionOneRecord,
} from "../../runner/journal";
import type { Worktree } from "../git/repository";

/** A run exists while this file does. It holds the version, where every release looks for it. */
export const VERSION_FILE = "run.json";
export const JOURNAL_FILE = "journal.jsonl";

export const runsFolderOf = (commonFolder: string): string => join(commonFolder, "orchplan", "runs");

export const logOf = (runFolder: string, key: string): string => join(runFolder, "logs", `${key}.log`);

export const checkoutOf = (commonFolder: string, { checkout }: JournalState): string => resolve(commonFolder, checkout);

export class DamagedRecord extends Refusal {
  constructor(path: string) {
    super(
      `${path} is damaged. "orchplan end" with the task file forgets the run, and leaves its worktrees and branches.`,
    );
  }
}

export interface JournalFile {
  readonly state: JournalState;
  /** Its whole lines. What follows them was torn by a kill, or is being written. */
  readonly bytes: Buffer;
  /** A version 1 record stands in its place, and these lines are not on the disk yet. */
  readonly isMigrated?: boolean;
}

/** A journal only grows, so only its new lines need to be applied. */
const lastRead = new Map<string, JournalFile>();

function readIfThere(path: string): Buffer | undefined {
  try {
    return readFileSync(path);
  } catch (error) {
    // A file manager may leave a file of its own among the folders of the runs.
    if (["ENOENT", "ENOTDIR"].includes((error as NodeJS.ErrnoException).code ?? "")) return undefined;
    throw new Refusal(`cannot read ${path}: ${(error as Error).message}`);
  }
}

/** Whatever is not as OrchPlan wrote it fails on the way, in the parser or when it is applied. */
function unlessDamaged<Result>(path: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw error instanceof Refusal ? error : new DamagedRecord(path);
  }
}

export const linesOf = (events: readonly RecordedEvent[]): Buffer =>
  Buffer.from(events.map((event) => `${JSON.stringify(event)}\n`).join(""));

function replay(path: string, content: Buffer): JournalFile {
  const bytes = content.subarray(0, content.lastIndexOf("\n") + 1);
  const cached = lastRead.get(path);
  const known = cached?.bytes.equals(bytes.subarray(0, cached.bytes.length)) ? cached : undefined;
  const lines = bytes.subarray(known?.bytes.length).toString().split("\n").slice(0, -1);
  const replayLines = () =>
    lines.reduce((sum, line) => apply(sum, JSON.parse(line) as RecordedEvent), known?.state ?? NO_RUN);
  const state = unlessDamaged(path, replayLines);
  if (![state.checkout, state.file, state.root, state.base].every((each) => typeof each === "string") || !state.file)
    throw new DamagedRecord(path);
  lastRead.set(path, { state, bytes });
  return { state, bytes };
}

/** Nothing if there is no such run. */
export function readJournalFile(runFolder: string): JournalFile | undefined {
  const [versionPath, path] = [join(runFolder, VERSION_FILE), join(runFolder, JOURNAL_FILE)];
  const head = readIfThere(versionPath);
  if (!head) return undefined;
  const record = unlessDamaged(versionPath, () => JSON.parse(head.toString()) as { version?: unknown } | null);
  const version = record?.version;
  if (version === 1) {
    const lines = unlessDamaged(versionPath, () => linesOf(migrate(record as VersionOneRecord)));
    return { ...replay(versionPath, lines), isMigrated: true };
  }
  if (typeof version === "number" && version > JOURNAL_VERSION)
    throw new Refusal(
      `A newer OrchPlan began this run (${versionPath} has version ${version}). Update to go on with it.`,
    );
  if (version !== JOURNAL_VERSION) throw new DamagedRecord(versionPath);
  const content = readIfThere(path);
  // The run may have ended between the two reads.
  return content || readIfThere(versionPath) ? replay(path, content ?? Buffer.alloc(0)) : undefined;
}

export const readJournal = (runFolder: string): JournalState | undefined => readJournalFile(runFolder)?.state;

export interface StoredRun {
  readonly folder: string;
  readonly journal: JournalState;
}

function foldersIn(parent: string): string[] {
  try {
    return readdirSync(parent).map((name) => join(parent, name));
  } catch {
    return [];
  }
}

export const runFoldersOf = (commonFolder: string): string[] => foldersIn(runsFolderOf(commonFolder));

export const historyOf = (commonFolder: string): string => join(commonFolder, "orchplan", "ended");

/** Newest first, since each name begins with the time. */
export const endedFoldersOf = (commonFolder: string): string[] => foldersIn(historyOf(commonFolder)).sort().reverse();

/** Newest first. */
export function* endedRuns(commonFolder: string): Generator<StoredRun> {
  for (const folder of endedFoldersOf(commonFolder)) {
    const content = readIfThere(join(folder, JOURNAL_FILE));
    if (content) yield { folder, journal: replay(join(folder, JOURNAL_FILE), content).state };
  }
}

function journalOrRefusal(folder: string): JournalState | Refusal | undefined {
  try {
    return readJournal(folder);
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

/** Every run that can be read, so that one which cannot is in no other's way. */
export const storedRuns = (commonFolder: string): StoredRun[] =>
  runFoldersOf(commonFolder).flatMap((folder) => {
    const journal = journalOrRefusal(folder);
    return journal && !(journal instanceof Refusal) ? { folder, journal } : [];
  });

/** The runs whose journal is damaged, or is of a later version. */
export const unreadableRuns = (commonFolder: string): { folder: string; refusal: Refusal }[] =>
  runFoldersOf(commonFolder).flatMap((folder) => {
    const refusal = journalOrRefusal(folder);
    return refusal instanceof Refusal ? { folder, refusal } : [];
  });

/** The task that a worktree belongs to. An agent's own worktree may have served finished tasks before. */
export function ownerOf({ top, commonFolder }: Worktree): (StoredRun & { task: TaskEntry }) | undefined {
  const owners = storedRuns(commonFolder).flatMap((run) =>
    [...run.journal.tasks.values()]
      .filter(({ work, presence }) => work?.worktree === top && presence !== "superseded")
      .map((task) => ({ ...run, task })),
  );
  return owners.find(({ task }) => openWorkOf(task)) ?? owners[0];
}
