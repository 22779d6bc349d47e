// Makes and deletes worktrees. Git's list of them is not safe against two changes at once, hence the lock.
import { existsSync, mkdirSync, readdirSync, rmdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Refusal } from "../../../base/refusal";
import type { TaskFailure } from "../../../protocol/run";
import { isFolder } from "../../node/diskWorkspace";
import { reasonOf } from "../../node/textFile";
import { lastLines } from "../../process/logs";
import { headOf, tipOf } from "../branches";
import { type GitResult, outsideCauseOf, tryGit, WITHOUT_HOOKS, WRITES } from "../git";
import { hooksOf } from "../hooks";
import { removeUntrackedLinks } from "../junctions";
import { withLock } from "../locks";
import { type Worktree, worktreeOf } from "../repository";
import type { Repository } from "../site";
import { listWorktrees } from "../worktreeList";
import { changeNotes, readNotes } from "./notes";
import { linkedGitFolders, ownWorktreeAt, registeredTopOf } from "./registry";
import { asPartOfSetup } from "./setup";
import { moveToTrash } from "./trash";

/** It tells a person what the folder is, and wakes the extension in a window on one of the worktrees. */
const NOTE_FILE = "orchplan-worktrees.txt";
const NOTE = "OrchPlan keeps a git worktree here for each task of a run, and removes it when the task has landed.\n";

export interface Place {
  readonly worktree: string;
  readonly branch: string | null;
}

const failureToMake = (top: string, { errors }: GitResult): TaskFailure => ({
  kind: "worktree",
  text: outsideCauseOf(top, errors) ?? `Git could not make the worktree ${top}. See to its message, then try again.`,
  output: lastLines(errors),
});

/** Git writes the index after the last file. */
export const isComplete = (worktree: Worktree): boolean =>
  existsSync(join(worktree.gitFolder, "index")) && readNotes(worktree).pendingStep === undefined;

/** Checks out the place's branch, which is made at `commit` if it does not exist. Only the first step needs the lock. */
export async function makeWorktree(
  repository: Repository,
  place: Place,
  commit: string,
): Promise<Worktree | TaskFailure> {
  const top = place.worktree;
  if (!ownWorktreeAt(repository, top)) {
    const failure = await withLock(repository.commonFolder, "worktrees", () => register(repository, place, commit));
    if (failure) return failure;
  }
  const worktree = ownWorktreeAt(repository, top);
  if (!worktree) throw new Refusal(`The worktree ${top} went while it was being made. Try again.`);
  if (!existsSync(join(worktree.gitFolder, "index"))) {
    changeNotes(worktree, { pendingStep: "hook" });
    const args = [...WITHOUT_HOOKS, "reset", "--hard", "--quiet", "--no-recurse-submodules"];
    const result = await tryGit(top, args, WRITES);
    if (!result.ok) return failureToMake(top, result);
  }
  if (readNotes(worktree).pendingStep === undefined) return worktree;
  const hooks = await hooksOf(repository);
  if (hooks.has("post-checkout")) {
    const head = await headOf(worktree);
    const args = [
      ...hooks.flags,
      "hook",
      "run",
      "--ignore-missing",
      "post-checkout",
      "--",
      head.replace(/./g, "0"),
      head,
      "1",
    ];
    const result = await asPartOfSetup(worktree, () => tryGit(top, args, { writes: true }));
    if (!result.ok) return failureToMake(top, result);
  }
  changeNotes(worktree, { pendingStep: undefined });
  return worktree;
}

async function register(
  repository: Repository,
  { worktree, branch }: Place,
  commit: string,
): Promise<TaskFailure | undefined> {
  try {
    mkdirSync(dirname(worktree), { recursive: true });
    writeFileSync(join(dirname(worktree), NOTE_FILE), NOTE);
  } catch (error) {
    const text = `Worktrees go beside the repository, but ${dirname(worktree)} cannot be written: ${reasonOf(error)}.`;
    return { kind: "worktree", text };
  }
  const exists = branch !== null && (await tipOf(repository, branch)) !== undefined;
  const what =
    branch === null ? ["--detach", worktree, commit] : exists ? [worktree, branch] : ["-b", branch, worktree, commit];
  const hasLostOne = linkedGitFolders(repository.commonFolder).some((each) => !existsSync(registeredTopOf(each) ?? ""));
  for (const listed of hasLostOne ? await listWorktrees(repository.anyFolder) : []) {
    const isInTheWay = listed.path === worktree || listed.branch === branch;
    if (isInTheWay && !existsSync(listed.path))
      await tryGit(repository.anyFolder, ["worktree", "remove", "--force", "--force", listed.path], WRITES);
  }
  const result = await tryGit(repository.anyFolder, ["worktree", "add", "--quiet", "--no-checkout", ...what], WRITES);
  return result.ok ? undefined : failureToMake(worktree, result);
}

/** Deletes a worktree with all that it holds. Gives git's reason if it stays, as a locked one does. */
export async function deleteWorktree(repository: Repository, top: string): Promise<string | undefined> {
  const worktree = ownWorktreeAt(repository, top);
  if (worktree && process.platform === "win32") {
    // No process may stand in a folder that Windows is to delete.
    if (worktreeOf(".")?.top === top) process.chdir(repository.checkout);
    await removeUntrackedLinks(worktree);
  }
  return withLock(repository.commonFolder, "worktrees", async () => {
    const isLocked = worktree !== undefined && existsSync(join(worktree.gitFolder, "locked"));
    if (worktree && !isLocked && top !== repository.anyFolder) moveToTrash(repository.commonFolder, top);
    const { ok, errors } = await tryGit(repository.anyFolder, ["worktree", "remove", "--force", top], WRITES);
    if (!ok && ownWorktreeAt(repository, top))
      return errors
        .replace(/^\w+: /, "")
        .split("\n", 1)
        .join("");
    const parent = dirname(top);
    if (isFolder(parent) && readdirSync(parent).join() === NOTE_FILE) {
      rmSync(join(parent, NOTE_FILE), { force: true });
      rmdirSync(parent);
    }
    return undefined;
  });
}
