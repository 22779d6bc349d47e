// Looks at a run. It changes no worktree, index, branch or record, and takes no lock.
import { existsSync } from "node:fs";
import { Refusal } from "../../base/refusal";
import { quote } from "../../base/text/words";
import {
  NO_FACTS,
  openWorkOf,
  type RunFacts,
  type RunRecord,
  runStateOf,
  type Standing,
  standingOf,
} from "../../runner";
import type { RunState } from "../../protocol/run";
import { ScratchObjects } from "../git/scratchObjects";
import { requireBaseTip } from "../git/base";
import { findConflicts } from "../git/conflicts";
import { inspection, type StatusCache } from "../git/inspection";
import { type InspectedWork, inspectWork } from "../git/inspectWork";
import { readPlan, type Run, type RunPlan } from "./openRun";
import { isAlive, processAtWork } from "../node/processes";
import { logOf, readRecord } from "./store";

export interface Look extends RunPlan {
  readonly record?: RunRecord;
  readonly facts: RunFacts;
  readonly standing: Standing;
}

export interface LookOptions {
  /** A task at which a process is at work is running whatever its worktree holds. */
  readonly skipsBusyTasks?: boolean;
  readonly findsConflicts?: boolean;
  readonly statuses?: StatusCache;
}

export async function readFacts(
  run: Run,
  record: RunRecord,
  runPlan: RunPlan,
  options: LookOptions,
): Promise<RunFacts> {
  const busy = new Set(record.tasks.filter(processAtWork).map(({ key }) => key));
  const logs = record.tasks
    .filter(({ startedAt }) => startedAt)
    .map((task) => [task.key, logOf(run.folder, task)] as const);
  const known = {
    ...NO_FACTS,
    busy,
    logs: new Map(logs.filter(([, log]) => existsSync(log))),
    runnerPid: isAlive(record.runner) ? record.runner.pid : undefined,
  };
  const open = record.tasks.flatMap((task) => {
    const work = openWorkOf(task);
    return work &&
      work.pendingStep !== "checkout" &&
      !(busy.has(task.key) && (options.skipsBusyTasks ?? work.pendingStep))
      ? { task, work }
      : [];
  });
  if (open.length === 0) return known;

  const { base } = record;
  const baseTip = await requireBaseTip(run, base);
  return ScratchObjects.during(run.commonFolder, async (scratch) => {
    const context = inspection({ run, runPlan, base, baseTip, scratch, statuses: options.statuses });
    const warnings: string[] = [];
    // A worktree can go, or a file vanish, while it is being read. That must not hide the rest of the run.
    const orWarn = async <Result>(subject: string, ask: () => Promise<Result>): Promise<Result | undefined> => {
      for (let attempt = 1; ; attempt++) {
        try {
          return await ask();
        } catch (error) {
          if (!(error instanceof Refusal)) throw error;
          options.statuses?.clear();
          if (attempt === 1) continue;
          warnings.push(`${subject} could not be read: ${error.message}`);
          return undefined;
        }
      }
    };
    const inspected = await Promise.all(
      open.map(async ({ task, work }): Promise<[string, InspectedWork][]> => {
        const found = await orWarn(`The work of ${quote(task.id)}`, () => inspectWork(context, task, work));
        return found ? [[task.key, found]] : [];
      }),
    );
    const work = new Map(inspected.flat());
    const conflicts = options.findsConflicts ? await orWarn("Conflicts", () => findConflicts(context, work)) : [];
    return { ...known, work, conflicts: conflicts ?? [], warnings };
  });
}

export async function lookAt(run: Run, options: LookOptions = {}): Promise<Look> {
  const record = readRecord(run.folder);
  const runPlan = readPlan(run, record);
  const facts = record ? await readFacts(run, record, runPlan, options) : NO_FACTS;
  return { ...runPlan, record, facts, standing: standingOf(runPlan.plan, record?.tasks ?? [], facts) };
}

export async function stateOf(run: Run, statuses?: StatusCache): Promise<RunState> {
  const look = await lookAt(run, { findsConflicts: true, statuses });
  return runStateOf(look, look.standing, look.facts);
}
