// Takes one task from its reservation to the base: worktree, agent, landing, and the retries.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Refusal } from "../../base/refusal";
import { recordOfTask } from "../../runner";
import type { FinishResult, TaskFailure } from "../../protocol/run";
import { isAncestor } from "../git/git";
import { readGitFile, worktreeAt } from "../git/repository";
import { agentCommandOf, isAgentName } from "../agents/agents";
import { changeRun, changeTask } from "./changeRun";
import { finishHeldTask, type TidyUp } from "./finish";
import { briefIn } from "./handoff";
import type { Run } from "./openRun";
import { prepare, recordFailure, release, type Reservation } from "./prepare";
import { type CommandResult, runInWorktree } from "./shell";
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

type Outcome = { failure: TaskFailure } | { tidyUp: TidyUp };

/** If the task lands, removing its worktree is left to the caller, so that the next tasks need not wait for it. */
export async function drive(run: Run, reservation: Reservation, options: DriveOptions): Promise<TidyUp | undefined> {
  const { task } = reservation;
  try {
    const outcome = await attemptUntilLanded(run, reservation, options).catch((error: unknown): Outcome | undefined => {
      if (options.signal?.aborted) return undefined;
      if (error instanceof Refusal) return { failure: { kind: "worktree", text: error.message } };
      throw error;
    });
    if (!outcome || "tidyUp" in outcome) return outcome?.tidyUp;
    await recordFailure(run, task, outcome.failure);
    options.onEvent?.({ kind: "failed", id: task.id, failure: outcome.failure });
    return undefined;
  } finally {
    await release(run, task);
  }
}

async function attemptUntilLanded(run: Run, reservation: Reservation, options: DriveOptions): Promise<Outcome> {
  const { retries = 1, timeoutMs, validate, signal, onEvent } = options;
  const { task, work } = reservation;
  const { id } = task;
  const announce = (step: "preparing" | "working" | "landing") =>
    onEvent?.({ kind: "step", id, step, log: logOf(run.folder, task) });
  const landWork = async (): Promise<Outcome> => {
    announce("landing");
    const { result, tidyUp } = await finishHeldTask(run, task, { timeoutMs, validate, signal });
    if (result.failure) return { failure: result.failure };
    onEvent?.({ kind: "landed", id, result });
    return { tidyUp };
  };
  const attempt = async (): Promise<Outcome> => {
    announce("working");
    const { failure, output } = await runAgent(run, reservation, options);
    const outcome = failure ? { failure } : await landWork();
    // An agent that did nothing has usually said why, as when it lacked a permission.
    return "failure" in outcome && outcome.failure.kind === "empty"
      ? { failure: { ...outcome.failure, output } }
      : outcome;
  };

  const isNew = work.pendingStep !== undefined;
  if (isNew) announce("preparing");
  const failure = await prepare(run, reservation, signal);
  if (failure) return { failure };
  // The agent did its part before, and a person may have mended what was in the way since.
  const mayLandAtOnce = task.awaitsLanding && !isNew;
  let outcome = await (mayLandAtOnce ? landWork() : attempt());
  let attemptsLeft = mayLandAtOnce ? retries + 1 : retries;
  while ("failure" in outcome && attemptsLeft > 0 && !NEEDS_A_PERSON.has(outcome.failure.kind)) {
    onEvent?.({ kind: "retry", id, failure: outcome.failure });
    const mergeBefore = openMergeIn(work.worktree);
    outcome = await attempt();
    const mergeAfter = openMergeIn(work.worktree);
    // An agent that resolved its conflict is not to blame for a new one with what has landed meanwhile.
    const isNewMerge = mergeBefore !== undefined && mergeAfter !== undefined && mergeAfter !== mergeBefore;
    if (!(isNewMerge && (await isAncestor(run.anyFolder, mergeBefore, mergeAfter)))) attemptsLeft--;
  }
  return outcome;
}

/** The commit that is being merged into a worktree, if any. */
function openMergeIn(top: string): string | undefined {
  const worktree = worktreeAt(top);
  return worktree && readGitFile(worktree.gitFolder, "MERGE_HEAD");
}

async function runAgent(
  run: Run,
  { task, work }: Reservation,
  { agent, timeoutMs, signal }: DriveOptions,
): Promise<Pick<CommandResult, "output"> & { failure?: TaskFailure }> {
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
  return { failure, output };
}
