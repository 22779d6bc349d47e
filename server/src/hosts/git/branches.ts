// The branch on which a run's work lands.
import { Refusal } from "../../base/refusal";
import { quote } from "../../base/text/words";
import { commitOf, git, gitAnswer, tryGit, WRITES } from "./git";
import { readGitFile, type Worktree, worktreeAt } from "./repository";
import type { Repository } from "./site";

const asCommit = (text: string | undefined): string | undefined => text?.match(/^[\da-f]{40,64}$/)?.[0];

/** A branch that has moved lately has a file of its own, which spares a process. */
export const tipOf = async ({ commonFolder, anyFolder }: Repository, branch: string): Promise<string | undefined> =>
  asCommit(readGitFile(commonFolder, "refs", "heads", branch)) ?? commitOf(anyFolder, `refs/heads/${branch}`);

export async function headOf({ top, gitFolder, commonFolder }: Worktree): Promise<string> {
  const head = readGitFile(gitFolder, "HEAD");
  const branch = head?.match(/^ref: (refs\/heads\/.+)/)?.[1];
  const commit = asCommit(branch === undefined ? head : readGitFile(commonFolder, branch));
  return commit ?? (await git(top, ["rev-parse", "--verify", "HEAD"])).trim();
}

export async function requireBaseTip(repository: Repository, base: string): Promise<string> {
  const tip = await tipOf(repository, base);
  if (tip) return tip;
  throw new Refusal(`The branch ${quote(base)}, on which this run lands, is gone. Bring it back, or end the run.`);
}

/** It starts no process. A repository that keeps its branches in a reftable does not say. */
export function branchOfCheckout({ checkout }: Repository): string | undefined {
  const gitFolder = worktreeAt(checkout)?.gitFolder;
  const head = gitFolder && readGitFile(gitFolder, "HEAD");
  return head?.match(/^ref: refs\/heads\/(?!\.invalid$)(.+)/)?.[1];
}

const currentBranch = async ({ checkout }: Repository): Promise<string | undefined> =>
  (await gitAnswer(checkout, ["symbolic-ref", "--quiet", "HEAD"]))?.replace(/^refs\/heads\//, "");

export async function chooseBase(repository: Repository, given?: string): Promise<string> {
  const { checkout } = repository;
  const base = given ?? (await currentBranch(repository));
  if (base === undefined)
    throw new Refusal(`${checkout} is on no branch, so work has nowhere to land. Check one out, or give --base.`);
  if (await gitAnswer(checkout, ["show-ref", "--verify", `refs/heads/${base}`])) return base;
  throw new Refusal(
    given === undefined
      ? `The branch ${quote(base)} has no commit yet, so there is nothing to start from. Make a first commit.`
      : `The base ${quote(base)} is no local branch, so work cannot land on it.`,
  );
}

export async function switchToNewBranch(repository: Repository, name: string): Promise<void> {
  if ((await currentBranch(repository)) === name) return;
  const { ok, errors } = await tryGit(repository.checkout, ["switch", "--quiet", `--create=${name}`], WRITES);
  if (ok) return;
  if (errors.includes("already exists"))
    throw new Refusal(`The branch ${quote(name)} exists already. Switch to it first, or give --branch a new name.`);
  const [complaint = ""] = errors.replace(/^\w+: /, "").split("\n", 1);
  throw new Refusal(`Git would not make the branch ${quote(name)}: ${complaint}`);
}
