import { spawnSync } from "node:child_process";
import { Refusal } from "../../base/refusal";
import { decode, reasonOf } from "./textFile";

const MAX_OUTPUT_BYTES = 256e6;
const TIMEOUT_MS = 120_000;

/** Git ran, and said no: there is no such repository, commit or the like. */
class GitFailure extends Refusal {}

/** A hook inherits these, and they would beat the folder that was asked for. */
const REPOSITORY_VARIABLES = { GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: undefined };

/**
 * What a reading git command prints in `folder`. It takes no lock, so it never gets in the way of an agent at work
 * there. `git diff` is the exception, as it refreshes the index regardless: use `status` and `diff-tree`.
 */
export function git(folder: string, ...args: string[]): string {
  const { error, status, stdout, stderr } = spawnSync("git", ["-C", folder, "-c", "core.fsmonitor=", ...args], {
    env: { ...process.env, ...REPOSITORY_VARIABLES, GIT_OPTIONAL_LOCKS: "0" },
    stdio: ["ignore", "pipe", "pipe"],
    maxBuffer: MAX_OUTPUT_BYTES,
    timeout: TIMEOUT_MS,
    windowsHide: true,
  });
  if (error) {
    const isMissing = (error as NodeJS.ErrnoException).code === "ENOENT";
    throw new Refusal(`cannot run git: ${isMissing ? "it is not on the PATH" : reasonOf(error)}`, { cause: error });
  }
  if (status === 0) return decode(stdout).text;
  const [complaint] = decode(stderr).text.trim().split("\n", 1);
  throw new GitFailure(`git ${args[0] ?? ""} failed in ${folder}${complaint ? `: ${complaint}` : ""}`);
}

/** Like `git`, for a question to which "no" is an answer. It still refuses if git cannot be run. */
export function askGit(folder: string, ...args: string[]): string | undefined {
  try {
    return git(folder, ...args);
  } catch (error) {
    if (error instanceof GitFailure) return undefined;
    throw error;
  }
}
