// The branch on which a run's work lands.
import { existsSync } from "node:fs";
import { Refusal } from "../../base/refusal";
import { quote } from "../../base/text/words";
import type { TaskFailure } from "../../protocol/run";
import { gitAnswer, commitOf, tryGit } from "./git";
import { readGitFile, worktreeAt } from "./repository";
import type { Run } from "../runs/openRun";
import { listWorktrees } from "./worktreeList";

export const tipOf = (run: Run, branch: string): Promise<string | undefined> =>
  commitOf(run.anyFolder, `refs/heads/${branch}`);

export async function requireBaseTip(run: Run, base: string): Promise<string> {
  const tip = await tipOf(run, base);
  if (tip) return tip;
  throw new Refusal(`The branch ${quote(base)}, on which this run lands, is gone. Bring it back, or end the run.`);
}

export async function chooseBase(run: Run, given: string | undefined): Promise<string> {
  const base =
    given ?? (await gitAnswer(run.checkout, ["symbolic-ref", "--quiet", "HEAD"]))?.replace(/^refs\/heads\//, "");
  if (base === undefined)
    throw new Refusal(`${run.checkout} is on no branch, so work has nowhere to land. Check one out, or give --base.`);
  if (await gitAnswer(run.checkout, ["show-ref", "--verify", `refs/heads/${base}`])) return base;
  throw new Refusal(
    given === undefined
      ? `The branch ${quote(base)} has no commit yet, so there is nothing to start from. Make a first commit.`
      : `The base ${quote(base)} is no local branch, so work cannot land on it.`,
  );
}

/**
 * Moves the base from one commit on to a child of it. Where the base is checked out, git updates the files, and refuses
 * rather than touch an uncommitted change. Gives "moved" if the base is no longer at `from`.
 */
export async function advanceBase(
  run: Run,
  base: string,
  from: string,
  to: string,
): Promise<TaskFailure | "moved" | undefined> {
  const ref = `refs/heads/${base}`;
  const worktrees = (await listWorktrees(run.anyFolder)).filter(({ path }) => existsSync(path));
  const rebasing = worktrees.find(({ path }) =>
    ["rebase-merge", "rebase-apply"].some(
      (folder) => readGitFile(worktreeAt(path)?.gitFolder ?? path, folder, "head-name") === ref,
    ),
  );
  if (rebasing)
    return {
      kind: "checkout",
      text: `${base} is being rebased in ${rebasing.path}. Complete that, then finish again.`,
    };
  if ((await tipOf(run, base)) !== from) return "moved";

  const checkout = worktrees.find(({ branch }) => branch === base)?.path;
  const options = { writes: true, mustComplete: true, env: { GIT_REFLOG_ACTION: "orchplan finish" } };
  const fastForward = ["merge", "--quiet", "--ff-only", "--no-squash", "--no-autostash", "--no-overwrite-ignore", to];
  const { ok, errors } = await (checkout === undefined
    ? tryGit(run.anyFolder, ["update-ref", "-m", "orchplan finish", ref, to, from], options)
    : tryGit(checkout, fastForward, options));
  const tip = ok ? to : await tipOf(run, base);
  if (tip === to) return undefined;
  if (tip !== from) return "moved";
  const text =
    checkout === undefined
      ? `Git would not move ${base}. See to its message, then finish again.`
      : `Git would not update ${checkout}, where ${base} is checked out. Commit or stash what is in the way there, then finish again.`;
  return { kind: "checkout", text, output: errors.trim() };
}
