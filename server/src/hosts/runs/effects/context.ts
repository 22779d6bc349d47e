import { mkdirSync } from "node:fs";
import { Refusal } from "../../../base/refusal";
import { entryOf, type Mandate, type ProcessIdentity, type RunEvent, type Work } from "../../../runner";
import { type Shell, type TaskView, withLock } from "../../git";
import { environmentFor, runCommand } from "../../process/runCommand";
import type { RunCall } from "../call";
import { logOf } from "../store";

export interface EffectContext {
  readonly call: RunCall;
  readonly mandate: Mandate;
  readonly signal: AbortSignal;
  /** For each turn of an agent, and each command of a check. */
  readonly timeoutMs?: number;
}

/** No task's key has an underscore. */
const QUEUE_LOG = "_queue";

function shellOf(
  { call, signal, timeoutMs }: EffectContext,
  key: string | undefined,
  began: (process: ProcessIdentity) => RunEvent,
): Shell {
  const log = logOf(call.run.folder, key ?? QUEUE_LOG);
  const task = key === undefined ? undefined : entryOf(call.journal, key).id;
  return async (command, folder, variables) => {
    mkdirSync(folder, { recursive: true });
    const env = environmentFor(folder, { ORCHPLAN_TASK: task, ...variables });
    const onProcess = (process: ProcessIdentity) => call.record(began(process));
    const { kind, ending, output } = await runCommand(command, { folder, env, log, timeoutMs, signal, onProcess });
    signal.throwIfAborted();
    return { ok: kind === "passed", timedOut: kind === "timedOut", ending, output };
  };
}

/** For a task's set-up, which no time limit ends. */
export const taskShell = (context: EffectContext, key: string): Shell =>
  shellOf({ ...context, timeoutMs: undefined }, key, (process) => ({ kind: "commandBegan", key, process }));

/** The output for a stack of one goes to that task's log. */
export const queueShell = (context: EffectContext, keys: readonly string[]): Shell =>
  shellOf(context, keys.length === 1 ? keys[0] : undefined, (process) => ({ kind: "trialCommandBegan", process }));

/** Another run of the repository must not build on the base between this one's check and its publication. */
export const inTurnWithOtherRuns = <Result>(
  { call, signal }: EffectContext,
  land: () => Promise<Result>,
): Promise<Result> => withLock(call.run.commonFolder, "landing", land, signal);

export function requireWork({ call }: EffectContext, key: string): Work {
  const { work } = entryOf(call.journal, key);
  if (work) return work;
  throw new Refusal("It has no worktree. Start it again.");
}

/** For work whose task may have left the plan this very moment. What is decided next will notice. */
export const viewOrBlank = ({ call }: EffectContext, key: string): TaskView =>
  call.viewOf(key) ?? {
    id: entryOf(call.journal, key).id,
    isInWrittenScope: () => false,
    recordFiles: [],
    isOwnTick: () => false,
  };
