import { spawn, spawnSync } from "node:child_process";
import { Socket } from "node:net";
import { setImmediate as nextTurn, setTimeout as pause } from "node:timers/promises";
import { once } from "../../base/memo";
import { Refusal } from "../../base/refusal";
import { programPath } from "../node/programPath";
import { decode, reasonOf } from "../node/textFile";

const MAX_OUTPUT_BYTES = 256e6;
const READING_TIMEOUT_MS = 120_000;
const LAST_OUTPUT_MS = 50;
const BUSY_LOCK_WAIT_MS = 20_000;
const BUSY_LOCK_RETRY_MS = 150;

/** A hook inherits these, and they would beat the folder that was asked for. */
export const REPOSITORY_VARIABLES = {
  GIT_DIR: undefined,
  GIT_WORK_TREE: undefined,
  GIT_INDEX_FILE: undefined,
  GIT_COMMON_DIR: undefined,
};

const gitProgram = once((): string => {
  const path = programPath("git");
  if (path === undefined) throw new Refusal("cannot run git: it is not on the PATH");
  return path;
});

export interface GitOptions {
  readonly input?: string | Uint8Array;
  readonly env?: NodeJS.ProcessEnv;
  /** It changes a checkout or a branch. It may run the user's hooks, and so take any time. */
  readonly writes?: boolean;
  /** It would leave a checkout half changed if it were killed with us, so it gets a process group of its own. */
  readonly mustComplete?: boolean;
}

/** Git that is killed half way leaves lock files behind, which only a person may delete. */
export const WRITES = { writes: true, mustComplete: true };

/** For steps of our own whose commits never land. The hooks judge what does. */
export const WITHOUT_HOOKS = ["-c", "core.hooksPath=/dev/null", "-c", "maintenance.auto=false"];

export interface GitResult {
  readonly ok: boolean;
  readonly status: number | null;
  readonly output: string;
  readonly bytes: Buffer;
  readonly errors: string;
}

/** A command that only reads takes no lock, so it never gets in the way of an agent at work. `git diff` would: use `diff-tree`. */
const invocation = (folder: string, args: readonly string[], { env, writes }: GitOptions) => ({
  args: [
    ...["-C", folder, "-c", "core.fsmonitor="],
    ...["-c", "i18n.commitEncoding=UTF-8", "-c", "i18n.logOutputEncoding=UTF-8"],
    ...(process.platform === "win32" ? ["-c", "core.longpaths=true"] : []),
    ...args,
  ],
  options: {
    env: {
      ...process.env,
      ...REPOSITORY_VARIABLES,
      // A busy lock and a full disk are known by git's words.
      LANGUAGE: "en",
      ...(writes ? {} : { GIT_OPTIONAL_LOCKS: "0" }),
      ...env,
    },
    timeout: writes ? undefined : READING_TIMEOUT_MS,
    windowsHide: true,
  },
});

const cannotRun = (error: unknown): Refusal => new Refusal(`cannot run git: ${reasonOf(error)}`, { cause: error });

/** Runs git once, whether or not another holds a lock. */
export async function runGit(folder: string, gitArgs: readonly string[], given: GitOptions): Promise<GitResult> {
  const { args, options } = invocation(folder, gitArgs, given);
  // On Windows a detached process opens a console for each program that it starts.
  const child = spawn(gitProgram(), args, { ...options, detached: given.mustComplete && process.platform !== "win32" });
  const [output, errors]: [Buffer[], Buffer[]] = [[], []];
  child.stdout.on("data", (chunk: Buffer) => output.push(chunk));
  child.stderr.on("data", (chunk: Buffer) => errors.push(chunk));
  child.stdin.on("error", () => undefined).end(given.input);
  const status = await new Promise<number | null>((resolve, reject) => {
    child.on("error", (error) => reject(cannotRun(error))).on("close", resolve);
    if (!given.writes) return;
    // A hook's background job keeps the pipes open. All that git wrote is in them by the time that it exits.
    const stopListening = async (code: number | null): Promise<void> => {
      await pause(LAST_OUTPUT_MS);
      await nextTurn();
      for (const pipe of [child.stdout, child.stderr]) if (pipe instanceof Socket && !pipe.destroyed) pipe.unref();
      resolve(code);
    };
    child.on("exit", (code) => void stopListening(code));
  });
  const bytes = Buffer.concat(output);
  return { ok: status === 0, status, bytes, output: decode(bytes).text, errors: decode(Buffer.concat(errors)).text };
}

/** The lock file that another git holds, if that is why this one failed. */
export const busyLockIn = (errors: string): string | undefined =>
  /^(?:fatal|error): .*Unable to create '(.+\.lock)': File exists/m.exec(errors)?.[1];

/** Git gives no cause if it has made a file and cannot fill it. */
export const isDiskFull = (errors: string): boolean =>
  /No space left on device|Disk quota exceeded|Out of diskspace|ENOSPC|^error: unable to write file /m.test(errors);

/** Repeats `attempt` while it fails on a lock that another git holds. */
export async function despiteBusyLock<Result>(
  attempt: () => Promise<Result>,
  errorsOf: (result: Result) => string,
): Promise<Result> {
  const deadline = Date.now() + BUSY_LOCK_WAIT_MS;
  for (;;) {
    const result = await attempt();
    if (!busyLockIn(errorsOf(result)) || Date.now() > deadline) return result;
    await pause(BUSY_LOCK_RETRY_MS);
  }
}

/** Runs git in `folder`, and waits for a lock that another git holds. It refuses only if git cannot be run at all. */
export const tryGit = (folder: string, args: readonly string[], options: GitOptions = {}): Promise<GitResult> =>
  despiteBusyLock(
    () => runGit(folder, args, options),
    ({ ok, errors }) => (ok || !options.writes ? "" : errors),
  );

export const fullDiskText = (folder: string): string =>
  `The disk that holds ${folder} is full, so nothing more can be written. Free some space, then give the same command again.`;

/** What to tell a person if git failed for a reason that has nothing to do with the work. */
export function outsideCauseOf(folder: string, errors: string): string | undefined {
  if (isDiskFull(errors)) return fullDiskText(folder);
  const lock = busyLockIn(errors);
  return lock && `Another git holds ${lock}. Wait until it ends or, if none is running, delete that file.`;
}

/** What git prints. If git says no, this refuses in git's words. */
export async function git(folder: string, args: readonly string[], options?: GitOptions): Promise<string> {
  const { ok, output, errors } = await tryGit(folder, args, options);
  if (ok) return output;
  const [complaint] = errors.trim().split("\n", 1);
  const command = args.find((word) => /^[a-z][a-z-]*$/.test(word)) ?? "";
  const plain = `git ${command} failed in ${folder}${complaint ? `: ${complaint}` : ""}`;
  throw new Refusal(outsideCauseOf(folder, errors) ?? plain);
}

export const linesOf = (output: string | undefined): string[] => output?.match(/.+/g) ?? [];

/** Paths as git reads them under `-z --stdin`. */
export const asFields = (paths: readonly string[]): string => paths.map((path) => `${path}\0`).join("");

/** For a question to which "no" is an answer. The last line break is left off. */
export async function gitAnswer(
  folder: string,
  args: readonly string[],
  options?: GitOptions,
): Promise<string | undefined> {
  const { ok, output } = await tryGit(folder, args, options);
  return ok ? output.replace(/\r?\n$/, "") : undefined;
}

/** Like `gitAnswer`, for callers that cannot wait for a promise, such as the library. */
export function askGit(folder: string, ...gitArgs: string[]): string | undefined {
  const { args, options } = invocation(folder, gitArgs, {});
  const { error, status, stdout } = spawnSync(gitProgram(), args, { ...options, maxBuffer: MAX_OUTPUT_BYTES });
  if (error) throw cannotRun(error);
  return status === 0 ? decode(stdout).text : undefined;
}

/** The fields of git's `-z` output. */
export const fieldsOf = (output: string): string[] => output.split("\0").slice(0, -1);

export const commitOf = (folder: string, name: string): Promise<string | undefined> =>
  gitAnswer(folder, ["rev-parse", "--verify", "--quiet", "--end-of-options", `${name}^{commit}`]);

export const isAncestor = async (folder: string, earlier: string, later: string): Promise<boolean> =>
  earlier === later || (await tryGit(folder, ["merge-base", "--is-ancestor", earlier, later])).ok;
