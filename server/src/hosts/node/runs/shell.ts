// Runs a command that the user gave, in a task's worktree.
import { type ChildProcess, spawn, type SpawnOptions } from "node:child_process";
import { appendFileSync, closeSync, mkdirSync, openSync, readSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Writable } from "node:stream";
import { stripVTControlCharacters } from "node:util";
import { Refusal } from "../../../base/refusal";
import type { TaskRecord } from "../../../planner/run/record";
import { REPOSITORY_VARIABLES } from "../git";
import { worktreeAt } from "../repository";
import { decode, reasonOf } from "../textFile";
import { changeTask } from "./changeRun";
import type { Run } from "./openRun";
import { endLeftovers, endProcessTree, identityOf } from "./processes";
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

/** Output goes straight to the task's log, so the command is not harmed if OrchPlan is killed. */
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
  const [input, output] = [
    inputFile === undefined ? ("ignore" as const) : openSync(inputFile, "r"),
    openSync(log, "a"),
  ];
  const env = { ...process.env, ...REPOSITORY_VARIABLES, PWD: cwd, ORCHPLAN_TASK: task.id, ...options.env };
  const child = spawnWaiting(command, { cwd, env, windowsHide: true }, [input, output, output]);
  const ended = new Promise<string | undefined>((resolve) => {
    child.on("error", (error) => resolve(`could not be started: ${reasonOf(error)}`));
    child.on("exit", (status, name) =>
      resolve(status === 0 ? undefined : `ended with ${name ?? `status ${status ?? ""}`}`),
    );
  });
  for (const descriptor of [input, output]) if (descriptor !== "ignore") closeSync(descriptor);

  const { pid } = child;
  const timeout = timeoutMs === undefined ? undefined : AbortSignal.timeout(timeoutMs);
  let stopped: Promise<void> | undefined;
  const stop = (): void => {
    if (pid !== undefined) stopped ??= endProcessTree(pid);
  };
  for (const each of [signal, timeout]) each?.addEventListener("abort", stop);
  const gate = (child.stdio[3] as Writable | undefined)?.on("error", () => undefined);
  try {
    if (pid !== undefined) await changeTask(run, task.key, { command: identityOf(pid) });
    gate?.end("go\n");
    const failure = await ended;
    const timedOut = timeout?.aborted ?? false;
    await stopped;
    if (pid !== undefined) endLeftovers(pid);
    signal?.throwIfAborted();
    const ending = timedOut ? "ran out of time" : (failure ?? "passed");
    return { ok: !timedOut && failure === undefined, timedOut, ending, output: tailOf(log, outputStart) };
  } finally {
    gate?.destroy();
    for (const each of [signal, timeout]) each?.removeEventListener("abort", stop);
  }
}

/** Where it can, the shell waits for a line on descriptor 3, so that nothing runs before its process id is stored. */
function spawnWaiting(command: string, options: SpawnOptions, stdio: (number | "ignore")[]): ChildProcess {
  if (process.platform === "win32") return spawn(command, { ...options, shell: true, stdio });
  const waitThenRun = 'read -r line <&3 && exec /bin/sh -c "$0" 3<&-';
  return spawn("/bin/sh", ["-c", waitThenRun, command], { ...options, detached: true, stdio: [...stdio, "pipe"] });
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
