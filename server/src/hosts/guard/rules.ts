// A task's edit rules, kept beside the run's journal so that most edits are judged without loading the planner.
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { version } from "../../../../package.json";
import type { EditRules } from "../../runner/editRules";
import { JOURNAL_FILE, type StoredRun } from "../runs/store";

interface CachedRules {
  readonly version: string;
  /** Each file of the plan that the rules were made from, with its stamp at the time. */
  readonly inputs: [string, string][];
  readonly journalStamp: string;
  readonly rules: EditRules;
}

function stampOf(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats ? `${stats.ino} ${stats.size} ${stats.ctimeMs}` : "";
}

/** Nothing if the plan has changed since. */
function cachedRules(path: string): CachedRules | undefined {
  try {
    const cached = JSON.parse(readFileSync(path, "utf8")) as CachedRules;
    const isFresh = cached.version === version && cached.inputs.every(([input, stamp]) => stampOf(input) === stamp);
    return isFresh ? cached : undefined;
  } catch {
    // It is not there yet, or another guard is writing it.
    return undefined;
  }
}

/**
 * Nothing if the plan no longer has the task. As tasks start and land, only `others` cannot be brought up to date, so `suffices`
 * can say that older rules answer the caller's question.
 */
export async function rulesOfTask(
  commonFolder: string,
  stored: StoredRun,
  key: string,
  suffices?: (older: EditRules) => boolean,
): Promise<EditRules | undefined> {
  const [cache, journalFile] = [join(stored.folder, `rules-${key}.json`), join(stored.folder, JOURNAL_FILE)];
  const [known, journalStamp] = [cachedRules(cache), stampOf(journalFile)];
  if (known?.journalStamp === journalStamp) return known.rules;
  const { tasks, settings } = stored.journal;
  const claims = tasks.get(key)?.dialogue.claims.map(({ path }) => path) ?? [];
  const older = known && { ...known.rules, claims, strictScope: settings.strictScope ?? false };
  if (older && suffices?.(older)) return older;

  const began = Date.now();
  const { readEditRules } = await import("./readEditRules");
  const { rules, files } = readEditRules(commonFolder, stored.folder, key);
  const cached = { version, inputs: files.map((input) => [input, stampOf(input)]), journalStamp, rules };
  // A file that was saved while it was being read would get the new stamp for the old rules.
  const isSettled = files.every((input) => (statSync(input, { throwIfNoEntry: false })?.ctimeMs ?? 0) < began);
  try {
    if (rules && isSettled) writeFileSync(cache, JSON.stringify(cached));
  } catch {
    // In a sandbox the git folder is read-only, and the guard is only slower.
  }
  return rules;
}
