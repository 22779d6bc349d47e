// `orchplan end`.
import { existsSync } from "node:fs";
import { Refusal } from "../../base/refusal";
import { quote, series } from "../../base/text/words";
import type { EndResult, KeptWork } from "../../protocol/run";
import { holderOf, type JournalState, type RunEvent, type Situation, situationOf, type TaskEntry } from "../../runner";
import { removeQueueCheckout, removeWork } from "../git";
import { withLock } from "../git/locks";
import { isAlive, thisProcess } from "../node/processes";
import { moveToHistory } from "./history";
import { noRunRefusal, openRun, requireJournal, type Run, type RunTarget } from "./openRun";
import type { RunPlan } from "./readPlan";
import { record, recordChosen } from "./record";
import { siteOf, taskViewOf } from "./site";
import { DamagedRecord, readJournalFile } from "./store";
import { RunCall } from "./call";
import { ticksForEnd } from "./tickPlan";

export interface EndOptions {
  /** Writes the marks of the finished tasks into the plan, in the user's checkout. */
  readonly tick?: boolean;
}

/** Ends a run. It works when the task file is gone. */
export async function endRun(target: RunTarget, { tick }: EndOptions = {}): Promise<EndResult> {
  const run = openRun(target);
  if (isDamaged(run)) {
    await withLock(run.commonFolder, "records", () => moveToHistory(run, undefined));
    return {
      kept: [],
      warnings: ['The record of the run was damaged, so every worktree stays. "git worktree list" shows them.'],
    };
  }
  const plan = await lastLook(run);
  if (tick && !plan)
    throw new Refusal(`${run.file} cannot be read, so nothing can be ticked. Mend it, or end the run without --tick.`);
  // While it is the runner, no run can begin under it.
  const journal = await recordChosen(run, (stored): RunEvent[] => {
    if (stored) requireNobodyAtWork(stored);
    return [{ kind: "runnerBegan", holder: { ...thisProcess(), call: 0 } }];
  });
  const result: EndResult = { kept: [], warnings: [] };
  try {
    const situation = plan && situationOf(plan, journal, new Date().toISOString());
    const site = siteOf(run, journal, plan);
    for (const { key, id, work, phase } of journal.tasks.values()) {
      if (!work) continue;
      const task = situation && taskViewOf(plan, situation, key);
      const { kept, notes } = await removeWork(site, work, {
        task,
        landed: phase.kind === "done" ? phase.sealed : undefined,
      });
      result.warnings.push(...notes);
      if (kept) result.kept.push(keptWorkOf(id, work, kept));
      else await record(run, { kind: "workRemoved", key });
    }
    await removeQueueCheckout(site);
    if (situation) result.warnings.push(...(await settleTicks(run, situation, tick)));
  } finally {
    await record(run, { kind: "ended", kept: result.kept });
  }
  await withLock(run.commonFolder, "records", () => {
    const stored = readJournalFile(run.folder);
    if (!stored) throw noRunRefusal(run);
    requireNobodyAtWork(stored.state);
    moveToHistory(run, stored.bytes);
  });
  return result;
}

function isDamaged(run: Run): boolean {
  try {
    requireJournal(run);
    return false;
  } catch (error) {
    if (error instanceof DamagedRecord) return true;
    throw error;
  }
}

/** Records what git shows, so that the report has it. Gives nothing if the plan or the base is gone. */
async function lastLook(run: Run): Promise<RunPlan | undefined> {
  try {
    const call = await RunCall.open(run);
    await call.change(() => []);
    return call.plan;
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

function requireNobodyAtWork({ runner, tasks, queue }: JournalState): void {
  const ofTasks = [...tasks.values()].flatMap((entry) => [entry.command, holderOf(entry)]);
  const busy = [runner, ...ofTasks, queue.trial?.holder, queue.trial?.command].find(isAlive);
  if (busy) throw new Refusal(`Process ${busy.pid} is at work on this run. Wait until it ends, or stop it.`);
}

const keptWorkOf = (
  id: string,
  work: NonNullable<TaskEntry["work"]>,
  kept: { reason: string; branch?: string },
): KeptWork => ({
  id,
  branch: kept.branch ?? work.branch ?? undefined,
  worktree: existsSync(work.worktree) ? work.worktree : undefined,
  reason: kept.reason,
});

/** What landed is known from its commit for good. What was marked or merged by hand is forgotten, unless it is ticked. */
async function settleTicks(run: Run, { states, journal }: Situation, tick: boolean | undefined): Promise<string[]> {
  const done = states.written.tasks.filter((task) => !task.done && states.entries.get(task.id)?.phase.kind === "done");
  const named = done.map(({ id, title }) => ({ id, title, report: states.entries.get(id)?.dialogue.report?.text }));
  if (tick) return (await ticksForEnd(run.checkout, { ...run, planOptions: journal.planOptions }, named)).warnings;
  const forgotten = done.filter(({ id }) => {
    const phase = states.entries.get(id)?.phase;
    return phase?.kind === "done" && !phase.sealed && (phase.reason === "marked" || phase.reason === "merged");
  });
  if (forgotten.length === 0) return [];
  return [
    `No commit says that ${series(forgotten.map(({ id }) => quote(id)))} is done. Tick that off in the task file, or a new run will do it again.`,
  ];
}
