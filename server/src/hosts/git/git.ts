import { spawn, spawnSync } from "node:child_process";
import { buffer } from "node:stream/consumers";
import { once } from "../../base/memo";
import { Refusal } from "../../base/refusal";
import { programPath } from "../node/programPath";
import { decode, reasonOf } from "../node/textFile";

const MAX_OUTPUT_BYTES = 256e6;
const READING_TIMEOUT_MS = 120_000;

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
  readonly input?: string;
  readonly env?: NodeJS.ProcessEnv;
  /** It changes a checkout or a branch. It may run the user's hooks, and so take any time. */
  readonly writes?: boolean;
  /** It would leave a checkout half changed if it were killed with us, so it gets a process group of its own. */
  readonly mustComplete?: boolean;
}

export interface GitResult {
  readonly ok: boolean;
  readonly status: number | null;
  readonly output: string;
  readonly errors: string;
}

/** A command that only reads takes no lock, so it never gets in the way of an agent at work. `git diff` would: use `diff-tree`. */
const invocation = (folder: string, args: readonly string[], { env, writes }: GitOptions) => ({
  args: [
    ...["-C", folder, "-c", "core.fsmonitor="],
    ...(process.platform === "win32" ? ["-c", "core.longpaths=true"] : []),
    ...args,
  ],
  options: {
    env: { ...process.env, ...REPOSITORY_VARIABLES, ...(writes ? {} : { GIT_OPTIONAL_LOCKS: "0" }), ...env },
    timeout: writes ? undefined : READING_TIMEOUT_MS,
    windowsHide: true,
  },
});

const cannotRun = (error: unknown): Refusal => new Refusal(`cannot run git: ${reasonOf(error)}`, { cause: error });

/** Runs git in `folder`. It refuses only if git cannot be run at all. */
export async function tryGit(folder: string, gitArgs: readonly string[], given: GitOptions = {}): Promise<GitResult> {
  const { args, options } = invocation(folder, gitArgs, given);
  // On Windows a detached process opens a console for each program that it starts.
  const child = spawn(gitProgram(), args, { ...options, detached: given.mustComplete && process.platform !== "win32" });
  const ended = new Promise<number | null>((resolve, reject) => {
    child.on("error", (error) => reject(cannotRun(error))).on("close", resolve);
  });
  child.stdin.on("error", () => undefined).end(given.input);
  const [status, output, errors] = await Promise.all([ended, buffer(child.stdout), buffer(child.stderr)]);
  return { ok: status === 0, status, output: decode(output).text, errors: decode(errors).text };
}

/** What git prints. If git says no, this refuses in git's words. */
export async function git(folder: string, args: readonly string[], options?: GitOptions): Promise<string> {
  const { ok, output, errors } = await tryGit(folder, args, options);
  if (ok) return output;
  const [complaint] = errors.trim().split("\n", 1);
  const command = args.find((word) => /^[a-z][a-z-]*$/.test(word)) ?? "";
  throw new Refusal(`git ${command} failed in ${folder}${complaint ? `: ${complaint}` : ""}`);
}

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
