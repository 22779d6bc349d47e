// How `run`, `start` and `mark` begin a run, or go on with the one that there is.
import { posix } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { Refusal } from "../../base/refusal";
import { plural, quote, series } from "../../base/text/words";
import { isFailure } from "../../planner";
import { holderOf, isWorker, type JournalState, openWorkOf, type RunEvent } from "../../runner";
import { chooseBase, requireUsableGit, switchToNewBranch, uncommittedFiles } from "../git";
import { RunCall } from "./call";
import type { Run } from "./openRun";
import { planOptionsOf } from "./readPlan";
import { configuredSettings, type GivenSettings, settingsThatCount } from "./settings";
import { beginning, takeSnapshot } from "./snapshot";
import { readJournal } from "./store";

export interface BeginOptions extends GivenSettings {
  readonly base?: string;
  /** A branch to make from where the checkout is, and to land on. */
  readonly branch?: string;
}

export async function beginCall(run: Run, options: BeginOptions): Promise<RunCall> {
  const [configured, isAnew] = await Promise.all([
    configuredSettings(run),
    beginsAnew(run, options),
    requireUsableGit(run),
  ]);
  if (options.branch !== undefined) await switchToNewBranch(run, options.branch);
  const base = isAnew ? await chooseBase(run, options.branch ?? options.base) : undefined;
  const seenAt = readJournal(run.folder)?.startedAt;
  // What a killed call left open is settled against the base on which it worked.
  if (isAnew && seenAt !== undefined) await (await RunCall.open(run)).change(() => []);
  return RunCall.open(run, (journal) => {
    const settings = settingsThatCount(options, journal?.settings, configured.settings);
    const planOptions = planOptionsOf(run, journal);
    const isKnown = isDeepStrictEqual([settings, planOptions], [journal?.settings, journal?.planOptions]);
    const given: RunEvent[] = isKnown ? [] : [{ kind: "settingsGiven", settings, planOptions }];
    // Another call may have begun it meanwhile.
    return base !== undefined && journal?.startedAt === seenAt ? [beginning(run, base), ...given] : given;
  });
}

/** A run whose work is over, or whose plan is all new, takes the branch that is checked out now. */
async function beginsAnew(run: Run, { base, branch }: BeginOptions): Promise<boolean> {
  const stored = readJournal(run.folder);
  if (!stored) return true;
  const { journal, states } = (await takeSnapshot(run, { skipsBusyTasks: true })).situation;
  const wanted = branch ?? base;
  if (!isIdle(journal)) {
    if (wanted === undefined || wanted === journal.base) return false;
    throw new Refusal(
      `This run lands on ${journal.base}, and has work under way. To land on ${wanted}, finish or end it first.`,
    );
  }
  const wasOver =
    !stored.runner &&
    [...stored.tasks.values()].every(
      ({ key, presence, isDoneInFile }) =>
        presence !== "listed" || isDoneInFile || journal.tasks.get(key)?.phase.kind === "done",
    );
  const isNewPlan = [...states.entries.values()].every(({ phase }) => phase.kind !== "done" && phase.kind !== "held");
  return wasOver || isNewPlan || (wanted !== undefined && wanted !== journal.base);
}

const isIdle = ({ runner, tasks }: JournalState): boolean =>
  !runner && [...tasks.values()].every((entry) => !openWorkOf(entry) && !holderOf(entry));

export async function warningsBeforeWork({ run, plan }: RunCall): Promise<string[]> {
  // A task that could not be read is in no run, and must not go missing without a word.
  const faults = plan.analysis.findings.filter(isFailure).length;
  const planFiles = new Set(plan.paths.planFiles.map((path) => posix.join(run.root, path)));
  // A new worktree has only what is committed, which surprises those who have just written a specification.
  const others = (await uncommittedFiles(run)).filter((path) => !planFiles.has(path));
  return [
    ...(faults > 0 ? [`"orchplan check" finds ${plural(faults, "fault")} in ${run.file}.`] : []),
    ...(others.length > 0 ? [`The worktrees lack your uncommitted changes to ${series(others)}.`] : []),
  ];
}

/** Of the tasks that only the base's history calls done. */
export function takenAsDone({ situation: { states, journal } }: RunCall): string[] {
  const ids = states.written.tasks.flatMap((task) => {
    const entry = states.entries.get(task.id);
    const isFound = entry?.phase.kind === "done" && entry.phase.reason !== "marked" && !entry.startedAt;
    return isFound && isWorker(task) && !task.done ? quote(task.id) : [];
  });
  if (ids.length === 0) return [];
  return [
    `An earlier run landed ${series(ids, "and", 12)} on ${journal.base}, which is taken as done. --again does it once more.`,
  ];
}
