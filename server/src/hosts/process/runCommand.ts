// Runs a command line that the user gave: an agent, a set-up or a check.
import { statSync } from "node:fs";
import type { Writable } from "node:stream";
import type { ProcessIdentity } from "../../runner/journal";
import { REPOSITORY_VARIABLES } from "../git/git";
import { endLeftovers, endProcessTree } from "../node/processes";
import { noteInLog, tailOf } from "./logs";
import { followSpool, newSpool, type OutputListener } from "./spool";
import { type CommandPlace, type Exit, startCommand } from "./startCommand";

export interface CommandOptions {
  /** It must exist. */
  readonly folder: string;
  /** The command's whole environment. See `environmentFor`. */
  readonly env: NodeJS.ProcessEnv;
  /** The command line and all that it prints are added to this file, which is made if need be. */
  readonly log: string;
  readonly inputFile?: string;
  /** To write to its standard input while it runs, in place of `inputFile`. */
  readonly onInput?: (input: Writable) => void;
  /** To hear what it prints. Only one command at a time may do so with one log. */
  readonly listeners?: { readonly stdout: OutputListener; readonly stderr: OutputListener };
  readonly timeoutMs?: number;
  /** Ends the command and its children. The call does not throw for it. */
  readonly signal?: AbortSignal;
  /** The command waits for this where it can. If it throws, the command is called off and the call throws too. */
  readonly onProcess?: (process: ProcessIdentity) => Promise<void>;
}

export interface CommandResult {
  readonly kind: "passed" | "failed" | "timedOut" | "cancelled";
  /** As it reads after the command's name: "ended with status 1". */
  readonly ending: string;
  readonly status?: number;
  /** The last lines that it printed. */
  readonly output: string;
}

/** OrchPlan's own environment, without what would mislead a command that runs in `folder`. */
export const environmentFor = (folder: string, more: NodeJS.ProcessEnv = {}): NodeJS.ProcessEnv => ({
  ...process.env,
  ...REPOSITORY_VARIABLES,
  // The editor starts OrchPlan with this variable, which would break a check that starts Electron.
  ELECTRON_RUN_AS_NODE: undefined,
  PWD: folder,
  ...more,
});

const CANCELLED = { kind: "cancelled", ending: "was stopped" } as const;

export async function runCommand(command: string, options: CommandOptions): Promise<CommandResult> {
  const { folder, env, log, inputFile, onInput, listeners, signal } = options;
  if (signal?.aborted) return { ...CANCELLED, output: "" };
  const spools = listeners && { log: await newSpool(log, "stdout"), errorLog: await newSpool(log, "stderr") };
  noteInLog(log, `$ ${command}`);
  const outputStart = statSync(log).size;

  const ended = new AbortController();
  const place = { cwd: folder, env, inputFile, isSpokenTo: onInput !== undefined, log, ...spools };
  const steps = await Promise.allSettled([
    runToEnd(command, place, options).finally(() => ended.abort()),
    spools && followSpool(spools.log, log, listeners.stdout, ended.signal),
    spools && followSpool(spools.errorLog, log, listeners.stderr, ended.signal),
  ]);
  for (const step of steps) if (step.status === "rejected") throw step.reason;
  const { status, failure, timedOut } = (steps[0] as PromiseFulfilledResult<Ended>).value;

  const output = tailOf(log, outputStart);
  if (signal?.aborted) return { ...CANCELLED, output };
  if (timedOut) return { kind: "timedOut", ending: "ran out of time", output };
  return { kind: failure === undefined ? "passed" : "failed", ending: failure ?? "passed", status, output };
}

type Ended = Exit & { readonly timedOut: boolean };

async function runToEnd(command: string, place: CommandPlace, options: CommandOptions): Promise<Ended> {
  const { timeoutMs, signal, onProcess, onInput } = options;
  const { identity, begin, input, exit } = startCommand(command, place);
  if (!identity) return { ...(await exit), timedOut: false };

  const timeout = timeoutMs === undefined ? undefined : AbortSignal.timeout(timeoutMs);
  let stopped: Promise<void> | undefined;
  const stop = (): void => void (stopped ??= endProcessTree(identity.pid));
  for (const each of [signal, timeout]) each?.addEventListener("abort", stop);
  try {
    await onProcess?.(identity);
    begin(!signal?.aborted);
    if (signal?.aborted) stop();
    if (input) onInput?.(input);
    return { ...(await exit), timedOut: timeout?.aborted ?? false };
  } catch (error) {
    begin(false);
    stop();
    throw error;
  } finally {
    for (const each of [signal, timeout]) each?.removeEventListener("abort", stop);
    await stopped;
    input?.destroy();
    endLeftovers(identity.pid);
  }
}
