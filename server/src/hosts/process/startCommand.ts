// Starts a command line in the system's shell, such that a later OrchPlan can tell whether it still lives.
import { type ChildProcess, spawn } from "node:child_process";
import { closeSync, openSync, readFileSync, readSync } from "node:fs";
import type { Writable } from "node:stream";
import type { ProcessIdentity } from "../../runner/journal";
import { programPath } from "../node/programPath";
import { reasonOf } from "../node/textFile";
import { identityOf, openHeldFile } from "../node/processes";

export interface CommandPlace {
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
  readonly inputFile?: string;
  /** Its standard input is then a pipe, in place of a file. */
  readonly isSpokenTo?: boolean;
  /** A file that exists. Output goes straight to its end, so the command is not harmed if OrchPlan is killed. */
  readonly log: string;
  /** Another such file, to keep standard error apart. */
  readonly errorLog?: string;
}

export interface Exit {
  /** Absent if a signal ended it, or it never began. */
  readonly status?: number;
  /** Nothing if it passed. Otherwise how it ended, as that reads after the command's name. */
  readonly failure?: string;
}

export interface StartedCommand {
  /** Absent if it could not be started. */
  readonly identity?: ProcessIdentity;
  /** Lets it begin, or with `false` calls it off. Only a POSIX shell can wait for this. */
  readonly begin: (mayRun: boolean) => void;
  readonly input?: Writable;
  readonly exit: Promise<Exit>;
}

export const startCommand = (command: string, place: CommandPlace): StartedCommand =>
  process.platform === "win32" ? startInCmd(command, place) : startInSh(command, place);

const exitOf = (child: ChildProcess): Promise<Exit> =>
  new Promise((resolve) => {
    child.on("error", (error) => resolve({ failure: `could not be started: ${reasonOf(error)}` }));
    child.on("exit", (status, signal) => {
      if (status === null) resolve({ failure: `ended with ${signal ?? "a signal"}` });
      else resolve({ status, failure: status === 0 ? undefined : `ended with status ${status}` });
    });
  });

/** A command that has ended cannot be written to, and its exit says so already. */
const ignoringErrors = (pipe: Writable | null | undefined) => pipe?.on("error", () => undefined);

function closeAll(...stdio: readonly (number | "pipe")[]): void {
  for (const descriptor of new Set(stdio)) if (descriptor !== "pipe") closeSync(descriptor);
}

/** The shell waits for a line on descriptor 3, so that nothing runs before its process id is stored. */
function startInSh(command: string, { cwd, env, inputFile, isSpokenTo, log, errorLog }: CommandPlace): StartedCommand {
  const input = isSpokenTo ? "pipe" : openSync(inputFile ?? "/dev/null", "r");
  const output = openSync(log, "a");
  const errors = errorLog === undefined ? output : openSync(errorLog, "a");
  const waitThenRun = 'read -r line <&3 && exec /bin/sh -c "$0" 3<&-';
  const child = spawn("/bin/sh", ["-c", waitThenRun, command], {
    cwd,
    env,
    detached: true,
    stdio: [input, output, errors, "pipe"],
  });
  closeAll(input, output, errors);
  const gate = ignoringErrors(child.stdio[3] as Writable | undefined);
  return {
    identity: child.pid === undefined ? undefined : identityOf(child.pid),
    begin: (mayRun) => void gate?.end(mayRun ? "go\n" : ""),
    input: ignoringErrors(child.stdin),
    exit: exitOf(child),
  };
}

/** The programs of Git Bash cannot write to a handle that may only append. So this one is moved to the end. */
function openAtEnd(file: string): number {
  const descriptor = openSync(file, "r+");
  const skipped = Buffer.alloc(1 << 20);
  while (readSync(descriptor, skipped) > 0);
  return descriptor;
}

/** When OrchPlan is killed, Windows ends cmd.exe but not the agent. So it is their standard input that shows life. */
function startInCmd(command: string, { cwd, env, inputFile, isSpokenTo, log, errorLog }: CommandPlace): StartedCommand {
  const held = isSpokenTo ? undefined : openHeldFile(inputFile === undefined ? "" : readFileSync(inputFile));
  const input = held?.descriptor ?? "pipe";
  const output = openAtEnd(log);
  const errors = errorLog === undefined ? output : openAtEnd(errorLog);
  // Without ComSpec, which MCP clients leave out, Node would look for cmd.exe in the worktree first.
  const shell = process.env.ComSpec ?? programPath("cmd") ?? true;
  const child = spawn(command, { cwd, env, shell, windowsHide: true, stdio: [input, output, errors] });
  closeAll(input, output, errors);
  return {
    identity: child.pid === undefined ? undefined : { ...identityOf(child.pid), heldFile: held?.path },
    begin: () => undefined,
    input: ignoringErrors(child.stdin),
    exit: exitOf(child),
  };
}
