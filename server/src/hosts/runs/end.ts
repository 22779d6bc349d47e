import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { Refusal } from "../../base/refusal";
import { plural, quote, series } from "../../base/text/words";
import { isRecordedAsDone, type RunRecord, type TaskRecord, type WorkRecord } from "../../runner";
import type { EndResult, KeptWork } from "../../protocol/run";
import { ScratchObjects } from "../git/scratchObjects";
import { tipOf } from "../git/base";
import { inspection } from "../git/inspection";
import { inspectWork } from "../git/inspectWork";
import { withLock } from "./locks";
import { openRun, requireRecord, type Run, type RunTarget } from "./openRun";
import { isAlive, processAtWork } from "../node/processes";
import { DamagedRecord, RECORD_FILE } from "./store";
import { removeWorktree } from "../git/worktrees";

/** Forgets a run. It does not read the plan, so it works when the task file is gone. */
export function endRun(target: RunTarget): Promise<EndResult> {
  const run = openRun(target);
  return withLock(run.commonFolder, "records", async () => {
    const result: EndResult = { kept: [], warnings: [] };
    const record = recordUnlessDamaged(run);
    if (!record)
      result.warnings.push(
        'The record of the run was damaged, so every worktree stays. "git worktree list" shows them.',
      );
    const busy = [record?.runner, ...(record?.tasks.map(processAtWork) ?? [])].find(isAlive);
    if (busy) throw new Refusal(`Process ${busy.pid} is at work on this run. Wait until it ends, or stop it.`);
    for (const task of record?.tasks ?? []) {
      const kept = record && task.work && (await removeUnlessNeeded(run, record, task, task.work));
      if (kept) result.kept.push(kept);
    }
    const forgotten = record?.tasks.filter((task) => isRecordedAsDone(task) && !task.isDoneInFile && !task.isAbsent);
    if (forgotten?.length)
      result.warnings.push(
        `OrchPlan does not write to the task file. Tick ${series(forgotten.map(({ id }) => quote(id)))} off there, or a new run will do that work again.`,
      );
    rmSync(join(run.folder, RECORD_FILE), { force: true });
    rmSync(run.folder, { recursive: true, force: true, maxRetries: 5 });
    return result;
  });
}

function recordUnlessDamaged(run: Run): RunRecord | undefined {
  try {
    return requireRecord(run);
  } catch (error) {
    if (error instanceof DamagedRecord) return undefined;
    throw error;
  }
}

/** Takes a worktree away if the base has all that it holds. Otherwise it says what stays, and why. */
export async function removeUnlessNeeded(
  run: Run,
  { base }: RunRecord,
  task: TaskRecord,
  work: WorkRecord,
): Promise<KeptWork | undefined> {
  const kept = (reason: string, branch = work.branch): KeptWork => ({
    id: task.id,
    branch: branch ?? undefined,
    worktree: existsSync(work.worktree) ? work.worktree : undefined,
    reason,
  });
  const baseTip = await tipOf(run, base);
  if (baseTip === undefined) return kept(`The branch ${base} is gone, so nothing shows that this has landed.`);
  const found = await ScratchObjects.during(run.commonFolder, (scratch) =>
    inspectWork(inspection({ run, base, baseTip, scratch }), task, work),
  );
  if (!found.isMerged && found.changes.length > 0)
    return kept(`It has ${plural(found.changes.length, "changed file")} that ${base} lacks.`, found.branch);
  if (work.isClaimed) return undefined;
  // Commits that cancel each other out are no change, but they may still be wanted.
  const reason = await removeWorktree(run, work, found.isMerged ? found.tip : baseTip);
  return reason === undefined ? undefined : kept(reason);
}
