// Makes and removes the worktrees of tasks. Git's list of them is not safe against two changes at once, hence the lock.
import { existsSync, mkdirSync, readdirSync, rmdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { safeName, type TaskRecord, type WorkRecord } from "../../runner";
import type { TaskFailure } from "../../protocol/run";
import { isFolder } from "../node/diskWorkspace";
import { git, type GitResult, isAncestor, tryGit } from "./git";
import { realPathOf, worktreeAt, worktreeOf } from "./repository";
import { reasonOf } from "../node/textFile";
import { tipOf } from "./base";
import { stampOf } from "./inspectWork";
import { removeUntrackedLinks } from "./junctions";
import { withLock } from "../runs/locks";
import type { Run } from "../runs/openRun";
import { lastLines } from "../runs/shell";
import { storedRuns } from "../runs/store";
import { listWorktrees } from "./worktreeList";

/** It tells a person what the folder is, and wakes the extension in a window on one of the worktrees. */
const NOTE_FILE = "orchplan-worktrees.txt";
const NOTE = "OrchPlan keeps a git worktree here for each task of a run, and removes it when the task has landed.\n";

/** Beside the repository, so that no tool in it searches or watches the copies. */
function worktreesFolderOf({ commonFolder, checkout }: Run): string {
  const main = basename(commonFolder) === ".git" ? dirname(commonFolder) : checkout;
  return realPathOf(`${main}.worktrees`);
}

/** Gives a function that hands out a branch and a folder that nothing has, and no other run has reserved. */
export async function freePlaces(run: Run): Promise<(task: TaskRecord) => { worktree: string; branch: string }> {
  const [refs, listed] = await Promise.all([
    git(run.anyFolder, ["for-each-ref", "--format=%(refname:lstrip=2)", "refs/heads"]),
    listWorktrees(run.anyFolder),
  ]);
  const reserved = storedRuns(run.commonFolder).flatMap(({ record }) => record.tasks.flatMap(({ work }) => work ?? []));
  const branches = [...refs.toLowerCase().split("\n"), ...reserved.flatMap(({ branch }) => branch ?? [])];
  const folders = new Set([...listed.map(({ path }) => path), ...reserved.map(({ worktree }) => worktree)]);
  // A branch cannot also be a folder of branches.
  const prefix = branches.includes("orchplan") ? "orchplan-" : "orchplan/";
  const parent = worktreesFolderOf(run);
  const isTaken = (name: string): boolean =>
    folders.has(join(parent, name)) ||
    existsSync(join(parent, name)) ||
    branches.some((branch) => `${branch}/`.startsWith(`${prefix}${name}/`));
  return ({ id, key, idIsImplied }) => {
    const name = safeName(idIsImplied ? key : id, isTaken);
    folders.add(join(parent, name));
    return { worktree: join(parent, name), branch: prefix + name };
  };
}

function makeRoomFor(worktree: string): void {
  mkdirSync(dirname(worktree), { recursive: true });
  writeFileSync(join(dirname(worktree), NOTE_FILE), NOTE);
  // No worker has had this folder, so all that it can hold is the half of a checkout that a kill left.
  rmSync(worktree, { recursive: true, force: true, maxRetries: 5 });
}

/** Checks out the work's branch, which is made at `commit` if it does not exist. */
export const addWorktree = (
  run: Run,
  { worktree, branch }: WorkRecord,
  commit: string,
): Promise<TaskFailure | undefined> =>
  withLock(run.commonFolder, "worktrees", async () => {
    const options = { writes: true };
    const failure = ({ ok, errors }: GitResult): TaskFailure | undefined =>
      ok
        ? undefined
        : { kind: "worktree", text: `Git could not make the worktree ${worktree}.`, output: lastLines(errors) };
    // Git writes the index after the last file. With one, only the user's hook can have failed or been cut short.
    const made = worktreeAt(worktree);
    if (made && existsSync(join(made.gitFolder, "index"))) {
      await tryGit(run.anyFolder, ["worktree", "unlock", worktree], options);
      return failure(await tryGit(worktree, ["checkout", "--quiet"], options));
    }
    try {
      makeRoomFor(worktree);
    } catch (error) {
      const text = `Worktrees go beside the repository, but ${dirname(worktree)} cannot be written: ${reasonOf(error)}.`;
      return { kind: "worktree", text };
    }
    for (const listed of await listWorktrees(run.anyFolder)) {
      if (!existsSync(listed.path) && (listed.path === worktree || listed.branch === branch))
        await tryGit(run.anyFolder, ["worktree", "remove", "--force", "--force", listed.path], options);
    }
    const what =
      branch === null
        ? ["--detach", worktree, commit]
        : (await tipOf(run, branch))
          ? [worktree, branch]
          : ["-b", branch, worktree, commit];
    return failure(await tryGit(run.checkout, ["worktree", "add", "--quiet", ...what], options));
  });

/** Takes away what would keep git from removing a worktree, or would lead it out of that folder. */
async function clearForRemoval(run: Run, { worktree: top, setupFiles = {} }: WorkRecord): Promise<void> {
  const worktree = worktreeAt(top);
  if (worktree?.commonFolder !== run.commonFolder) return;
  for (const [name, stamp] of Object.entries(setupFiles)) {
    const path = join(top, name);
    const isBehindLink = realPathOf(dirname(path)) !== dirname(path);
    if (!isBehindLink && stampOf(path) === stamp) rmSync(path, { force: true });
  }
  if (process.platform !== "win32") return;
  // No process may stand in a folder that Windows is to delete.
  if (worktreeOf(".")?.top === top) process.chdir(run.checkout);
  await removeUntrackedLinks(worktree);
}

/**
 * Removes a worktree that OrchPlan made, and its branch, if all their work is in `safeTip`. Git itself refuses if a file
 * is uncommitted. Gives the reason if they stay.
 */
export const removeWorktree = (run: Run, work: WorkRecord, safeTip: string | undefined): Promise<string | undefined> =>
  withLock(run.commonFolder, "worktrees", async () => {
    const { worktree, branch } = work;
    const options = { writes: true, mustComplete: true };
    const listed = (await listWorktrees(run.anyFolder)).find(({ path }) => path === worktree);
    const isSafe = async (tip: string): Promise<boolean> =>
      safeTip !== undefined && isAncestor(run.anyFolder, tip, safeTip);
    if (listed?.head && !(await isSafe(listed.head))) return "It has commits that have not landed.";
    if (listed) {
      await clearForRemoval(run, work);
      // With `status.showUntrackedFiles` off, git would take a worktree with new files for a clean one.
      const args = ["-c", "status.showUntrackedFiles=all", "worktree", "remove", worktree];
      const { ok, errors } = await tryGit(run.anyFolder, args, options);
      if (!ok)
        return `Git would not remove it: ${errors
          .replace(/^\w+: /, "")
          .split("\n", 1)
          .join("")}`;
    }
    const parent = dirname(worktree);
    if (isFolder(parent) && readdirSync(parent).every((name) => name === NOTE_FILE)) {
      rmSync(join(parent, NOTE_FILE), { force: true });
      rmdirSync(parent);
    }
    const tip = branch === null ? undefined : await tipOf(run, branch);
    if (branch === null || tip === undefined) return undefined;
    if (!(await isSafe(tip))) return `The branch ${branch} has commits that have not landed.`;
    const { ok } = await tryGit(run.anyFolder, ["branch", "--quiet", "-D", branch], options);
    return ok ? undefined : `Git would not delete the branch ${branch}.`;
  });
