// Starts a command line in the system's shell, such that a later OrchPlan can tell whether it still lives.
import { type ChildProcess, spawn } from "node:child_process";
import { closeSync, openSync, readFileSync } from "node:fs";
import type { Writable } from "node:stream";
import type { ProcessIdentity } from "../../runner/record";
import { programPath } from "../node/programPath";
import { reasonOf } from "../node/textFile";
import { identityOf, openHeldFile } from "../node/processes";

export interface CommandPlace {
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
  readonly inputFile?: string;
  /** A file that exists. Output goes straight to its end, so the command is not harmed if OrchPlan is killed. */
  readonly log: string;
}

export interface StartedCommand {
  /** Absent if it could not be started. */
  readonly identity?: ProcessIdentity;
  /** Lets it begin, or with `false` calls it off. Only a POSIX shell can wait for this. */
  readonly begin: (mayRun: boolean) => void;
  /** Nothing if it passed. Otherwise how it ended, as that reads after the command's name. */
  readonly failure: Promise<string | undefined>;
}

export const startCommand = (command: string, place: CommandPlace): StartedCommand =>
  process.platform === "win32" ? startInCmd(command, place) : startInSh(command, place);

const failureOf = (child: ChildProcess): Promise<string | undefined> =>
  new Promise((resolve) => {
    child.on("error", (error) => resolve(`could not be started: ${reasonOf(error)}`));
    child.on("exit", (status, name) =>
      resolve(status === 0 ? undefined : `ended with ${name ?? `status ${status ?? ""}`}`),
    );
  });

/** The shell waits for a line on descriptor 3, so that nothing runs before its process id is stored. */
function startInSh(command: string, { cwd, env, inputFile, log }: CommandPlace): StartedCommand {
  const [input, output] = [openSync(inputFile ?? "/dev/null", "r"), openSync(log, "a")];
  const waitThenRun = 'read -r line <&3 && exec /bin/sh -c "$0" 3<&-';
  const child = spawn("/bin/sh", ["-c", waitThenRun, command], {
    cwd,
    env,
    detached: true,
    stdio: [input, output, output, "pipe"],
  });
  [input, output].forEach((descriptor) => closeSync(descriptor));
  const gate = (child.stdio[3] as Writable | undefined)?.on("error", () => undefined);
  return {
    identity: child.pid === undefined ? undefined : identityOf(child.pid),
    begin: (mayRun) => void gate?.end(mayRun ? "go\n" : ""),
    failure: failureOf(child),
  };
}

/** When OrchPlan is killed, Windows ends cmd.exe but not the agent. So it is their standard input that shows life. */
function startInCmd(command: string, { cwd, env, inputFile, log }: CommandPlace): StartedCommand {
  const input = openHeldFile(inputFile === undefined ? "" : readFileSync(inputFile));
  // The programs of Git Bash cannot write to a handle that may only append. Reading moves this one to the end.
  const output = openSync(log, "r+");
  readFileSync(output);
  // Without ComSpec, which MCP clients leave out, Node would look for cmd.exe in the worktree first.
  const shell = process.env.ComSpec ?? programPath("cmd") ?? true;
  const child = spawn(command, { cwd, env, shell, windowsHide: true, stdio: [input.descriptor, output, output] });
  [input.descriptor, output].forEach((descriptor) => closeSync(descriptor));
  return {
    identity: child.pid === undefined ? undefined : { ...identityOf(child.pid), heldFile: input.path },
    begin: () => undefined,
    failure: failureOf(child),
  };
}
