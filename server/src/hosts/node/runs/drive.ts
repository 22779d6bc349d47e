// Takes one task from its reservation to the base: worktree, agent, landing, and the retries.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Refusal } from "../../../base/refusal";
import { recordOfTask } from "../../../planner/run";
import type { FinishResult, TaskFailure } from "../../../protocol/run";
import { agentCommandOf, isAgentName } from "./agents";
import { changeRun, changeTask } from "./changeRun";
import { finishHeldTask } from "./finish";
import { briefIn } from "./handoff";
import type { Run } from "./openRun";
import { prepare, recordFailure, release, type Reservation } from "./prepare";
import { runInWorktree } from "./shell";
import { logOf } from "./store";
import { taskMeant } from "./taskMeant";

export type RunEvent =
  | {
      readonly kind: "step";
      readonly id: string;
      readonly step: "preparing" | "working" | "landing";
      readonly log: string;
    }
  | { readonly kind: "retry" | "failed"; readonly id: string; readonly failure: TaskFailure }
  | { readonly kind: "landed"; readonly id: string; readonly result: FinishResult }
  | { readonly kind: "note"; readonly text: string };

export interface DriveOptions {
  /** A command line, or the short name of one. */
  readonly agent: string;
  /** How often a task goes back to the agent. By default once. */
  readonly retries?: number;
  /** For each attempt of an agent, and each command of a check. */
  readonly timeoutMs?: number;
  readonly validate?: boolean;
  /** Stops the agents and their children. Their work stays. */
  readonly signal?: AbortSignal;
  readonly onEvent?: (event: RunEvent) => void;
}

/** No agent can mend these: they lie outside its worktree, or before its turn. */
const NEEDS_A_PERSON = new Set<TaskFailure["kind"]>(["setup", "worktree", "checkout"]);

export async function drive(run: Run, reservation: Reservation, options: DriveOptions): Promise<void> {
  const { task } = reservation;
  try {
    const failure = await attemptUntilLanded(run, reservation, options).catch(
      (error: unknown): TaskFailure | undefined => {
        if (options.signal?.aborted) return undefined;
        if (error instanceof Refusal) return { kind: "worktree", text: error.message };
        throw error;
      },
    );
    if (!failure) return;
    await recordFailure(run, task, failure);
    options.onEvent?.({ kind: "failed", id: task.id, failure });
  } finally {
    await release(run, task);
  }
}

async function attemptUntilLanded(
  run: Run,
  reservation: Reservation,
  options: DriveOptions,
): Promise<TaskFailure | undefined> {
  const { retries = 1, timeoutMs, validate, signal, onEvent } = options;
  const { task, work } = reservation;
  const { id } = task;
  const announce = (step: "preparing" | "working" | "landing") =>
    onEvent?.({ kind: "step", id, step, log: logOf(run.folder, task) });
  const landWork = async (): Promise<TaskFailure | undefined> => {
    announce("landing");
    const result = await finishHeldTask(run, task, { timeoutMs, validate, signal });
    if (result.landed) onEvent?.({ kind: "landed", id, result });
    return result.failure;
  };

  const isNew = work.pendingStep !== undefined;
  if (isNew) announce("preparing");
  let failure = await prepare(run, reservation, signal);
  if (failure) return failure;
  // The agent did its part before, and a person may have mended what was in the way since.
  if (task.awaitsLanding && !isNew && !(failure = await landWork())) return undefined;
  for (let attempt = 0; attempt <= retries && !(failure && NEEDS_A_PERSON.has(failure.kind)); attempt++) {
    if (failure) onEvent?.({ kind: "retry", id, failure });
    announce("working");
    failure = (await runAgent(run, reservation, options)) ?? (await landWork());
    if (!failure) break;
  }
  return failure;
}

async function runAgent(
  run: Run,
  { task, work }: Reservation,
  { agent, timeoutMs, signal }: DriveOptions,
): Promise<TaskFailure | undefined> {
  const briefFile = join(run.folder, "briefs", `${task.key}.md`);
  await changeRun(run, (look) => {
    const meant = taskMeant(look.standing, undefined, task.key);
    mkdirSync(dirname(briefFile), { recursive: true });
    writeFileSync(briefFile, briefIn(run, look, meant));
    const stored = recordOfTask(look.standing, meant);
    Object.assign(stored, { attempts: (stored.attempts ?? 0) + 1, awaitsLanding: undefined });
  });
  // cmd.exe would otherwise take a project's own codex.cmd before the one on the PATH.
  const env = { ORCHPLAN_BRIEF: briefFile, ...(isAgentName(agent) && { NoDefaultCurrentDirectoryInExePath: "1" }) };
  const options = { inputFile: briefFile, env, timeoutMs, signal };
  const { ok, timedOut, ending, output } = await runInWorktree(
    run,
    task,
    work.worktree,
    agentCommandOf(agent),
    options,
  );
  const failure: TaskFailure | undefined = ok
    ? undefined
    : { kind: timedOut ? "timeout" : "agent", text: `The agent ${ending}.`, output };
  await changeTask(run, task.key, failure ? { failure } : { awaitsLanding: true });
  return failure;
}
