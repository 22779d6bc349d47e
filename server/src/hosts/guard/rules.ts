// A task's edit rules, kept beside the run's record so that most edits are judged without loading the planner.
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { version } from "../../../../package.json";
import type { EditRules } from "../../planner/run/editRules";
import { RECORD_FILE, type StoredRun } from "../node/runs/store";

interface CachedRules {
  readonly version: string;
  /** Each file that the rules were made from, with its stamp at the time. */
  readonly inputs: [string, string][];
  readonly rules: EditRules;
}

function stampOf(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats ? `${stats.ino} ${stats.size} ${stats.ctimeMs}` : "";
}

function cachedRules(path: string): EditRules | undefined {
  try {
    const cached = JSON.parse(readFileSync(path, "utf8")) as CachedRules;
    return cached.version === version && cached.inputs.every(([input, stamp]) => stampOf(input) === stamp)
      ? cached.rules
      : undefined;
  } catch {
    // It is not there yet, or another guard is writing it.
    return undefined;
  }
}

/** Nothing if the plan no longer has the task. */
export async function rulesOfTask(
  commonFolder: string,
  stored: StoredRun,
  key: string,
): Promise<EditRules | undefined> {
  const cache = join(stored.folder, `rules-${key}.json`);
  const known = cachedRules(cache);
  if (known) return known;

  const began = Date.now();
  const { readEditRules } = await import("./readEditRules");
  const { rules, files } = readEditRules(commonFolder, stored.folder, key);
  const inputs = [join(stored.folder, RECORD_FILE), ...files];
  const cached = { version, inputs: inputs.map((input) => [input, stampOf(input)]), rules };
  // A file that was saved while it was being read would get the new stamp for the old rules.
  const isSettled = inputs.every((input) => (statSync(input, { throwIfNoEntry: false })?.ctimeMs ?? 0) < began);
  try {
    if (rules && isSettled) writeFileSync(cache, JSON.stringify(cached));
  } catch {
    // In a sandbox the git folder is read-only, and the guard is only slower.
  }
  return rules;
}
