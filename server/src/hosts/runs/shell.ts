// Runs a command that the user gave, in a task's worktree.
import { appendFileSync, closeSync, mkdirSync, openSync, readSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { Refusal } from "../../base/refusal";
import type { TaskRecord } from "../../runner/record";
import { REPOSITORY_VARIABLES } from "../git/git";
import { worktreeAt } from "../git/repository";
import { decode } from "../node/textFile";
import { changeTask } from "./changeRun";
import type { Run } from "./openRun";
import { endLeftovers, endProcessTree } from "../node/processes";
import { startCommand } from "./startCommand";
import { logOf } from "./store";

const TAIL_BYTES = 8_000;
const TAIL_LINES = 40;

export interface CommandOptions {
  readonly inputFile?: string;
  readonly env?: NodeJS.ProcessEnv;
  readonly timeoutMs?: number;
  /** Ends the command and its children, and makes the call throw. */
  readonly signal?: AbortSignal;
}

export interface CommandResult {
  readonly ok: boolean;
  readonly timedOut: boolean;
  /** As it reads after the command's name: "ended with status 1". */
  readonly ending: string;
  /** The last lines that it printed. */
  readonly output: string;
}

export async function runInWorktree(
  run: Run,
  task: TaskRecord,
  worktree: string,
  command: string,
  options: CommandOptions = {},
): Promise<CommandResult> {
  const { inputFile, timeoutMs, signal } = options;
  signal?.throwIfAborted();
  const log = logOf(run.folder, task);
  appendToLog(run, task, `$ ${command}`);
  const outputStart = statSync(log).size;
  if (!worktreeAt(worktree)) throw new Refusal(`Its worktree ${worktree} is gone. Start it again.`);
  const cwd = join(worktree, run.root);
  mkdirSync(cwd, { recursive: true });
  // The editor starts OrchPlan with this variable, which would break a check that starts Electron.
  const inherited = { ...process.env, ...REPOSITORY_VARIABLES, ELECTRON_RUN_AS_NODE: undefined };
  const env = { ...inherited, PWD: cwd, ORCHPLAN_TASK: task.id, ...options.env };
  const started = startCommand(command, { cwd, env, inputFile, log });

  const { identity } = started;
  const timeout = timeoutMs === undefined ? undefined : AbortSignal.timeout(timeoutMs);
  let stopped: Promise<void> | undefined;
  const stop = (): void => {
    if (identity) stopped ??= endProcessTree(identity.pid);
  };
  for (const each of [signal, timeout]) each?.addEventListener("abort", stop);
  try {
    await changeTask(run, task.key, { command: identity }).catch((error: unknown) => {
      started.begin(false);
      throw error;
    });
    started.begin(true);
    const failure = await started.failure;
    const timedOut = timeout?.aborted ?? false;
    await stopped;
    if (identity) endLeftovers(identity.pid);
    signal?.throwIfAborted();
    const ending = timedOut ? "ran out of time" : (failure ?? "passed");
    return { ok: !timedOut && failure === undefined, timedOut, ending, output: tailOf(log, outputStart) };
  } finally {
    for (const each of [signal, timeout]) each?.removeEventListener("abort", stop);
  }
}

export function appendToLog(run: Run, task: TaskRecord, text: string): void {
  const log = logOf(run.folder, task);
  mkdirSync(dirname(log), { recursive: true });
  appendFileSync(log, `[${new Date().toISOString()}] ${text}\n`);
}

/** The last lines of a log, from the byte `start` on. */
export function tailOf(log: string, start = 0): string {
  const size = statSync(log, { throwIfNoEntry: false })?.size ?? 0;
  const bytes = Buffer.alloc(Math.max(Math.min(size - start, TAIL_BYTES), 0));
  if (bytes.length === 0) return "";
  const descriptor = openSync(log, "r");
  readSync(descriptor, bytes, { position: size - bytes.length });
  closeSync(descriptor);
  return lastLines(decode(bytes).text);
}

export const lastLines = (text: string): string =>
  stripVTControlCharacters(text.slice(-TAIL_BYTES))
    .trimEnd()
    .split(/\r\n?|\n/)
    .slice(-TAIL_LINES)
    .join("\n");
