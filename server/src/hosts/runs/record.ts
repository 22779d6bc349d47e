// The only write: events are appended to the journal under the lock.
import { appendFileSync, mkdirSync, renameSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Refusal } from "../../base/refusal";
import { holderOf, JOURNAL_VERSION, type JournalState, type RunEvent } from "../../runner/journal";
import { withLock } from "../git/locks";
import { isAlive } from "../node/processes";
import { reasonOf } from "../node/textFile";
import { noRunRefusal, type Run } from "./openRun";
import { JOURNAL_FILE, type JournalFile, linesOf, readJournal, readJournalFile, VERSION_FILE } from "./store";

/** Gets nothing if the run has not begun. It must be quick, since the lock is held meanwhile. */
export type ChooseEvents = (journal: JournalState | undefined, now: string) => readonly RunEvent[];

/** Gives the state after the events. Nothing is written if `choose` throws. */
export const recordChosen = (run: Run, choose: ChooseEvents): Promise<JournalState> =>
  withLock(run.commonFolder, "records", () => {
    const stored = readJournalFile(run.folder);
    if (stored?.isMigrated) requireIdle(stored.state);
    const at = new Date().toISOString();
    const events = choose(stored?.state, at);
    if (!stored && events[0]?.kind !== "begun") throw noRunRefusal(run);
    if (stored && events.length === 0) return stored.state;
    try {
      write(run.folder, stored, linesOf(events.map((event) => ({ at, ...event }))));
    } catch (error) {
      throw new Refusal(`cannot write the run's journal in ${run.folder}: ${reasonOf(error)}`, { cause: error });
    }
    const after = readJournal(run.folder);
    if (!after) throw noRunRefusal(run);
    return after;
  });

export const record = (run: Run, ...events: RunEvent[]): Promise<JournalState> => recordChosen(run, () => events);

function write(folder: string, stored: JournalFile | undefined, lines: Buffer): void {
  const path = join(folder, JOURNAL_FILE);
  if (stored && !stored.isMigrated) {
    // A line that a kill or a full disk has torn goes first.
    truncateSync(path, stored.bytes.length);
    appendFileSync(path, lines);
    return;
  }
  mkdirSync(folder, { recursive: true });
  writeFileSync(path, Buffer.concat([stored?.bytes ?? Buffer.alloc(0), lines]), { flush: true });
  const versionPath = join(folder, VERSION_FILE);
  writeFileSync(`${versionPath}.new`, `${JSON.stringify({ version: JOURNAL_VERSION })}\n`, { flush: true });
  renameSync(`${versionPath}.new`, versionPath);
}

/** An older OrchPlan that is still at work would lose its record. */
function requireIdle({ runner, tasks }: JournalState): void {
  const busy = [runner, ...[...tasks.values()].map(holderOf)].find(isAlive);
  if (busy)
    throw new Refusal(
      `Process ${busy.pid}, an older OrchPlan, is at work on this run. Wait until it ends, or stop it.`,
    );
}
