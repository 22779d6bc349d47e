// What a task may do with the repositories inside its worktree.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { TaskFailure } from "../../../protocol/run";
import { isFolder } from "../../node/diskWorkspace";
import { commitOf, fieldsOf, gitAnswer } from "../git";
import { type Worktree, worktreeAt } from "../repository";
import { namedPaths, type Site } from "../site";
import { SUBMODULE_MODE } from "../trees";
import { wasProvided, type WorktreeNotes } from "../worktrees/notes";
import { filesChangedInside } from "../worktrees/survey";
import type { InspectedWork } from "./inspect";

export async function submodulesOf(top: string): Promise<string[]> {
  if (!existsSync(join(top, ".gitmodules"))) return [];
  const listed = await gitAnswer(top, [
    "config",
    "-z",
    "--file=.gitmodules",
    "--get-regexp",
    String.raw`^submodule\..*\.path$`,
  ]);
  return fieldsOf(listed ?? "").map((field) => field.slice(field.indexOf("\n") + 1));
}

/** Git does not look into the folder of a submodule that is not checked out. */
export const isFilledByHand = (top: string, submodule: string): boolean =>
  isFolder(join(top, submodule)) &&
  !existsSync(join(top, submodule, ".git")) &&
  readdirSync(join(top, submodule)).length > 0;

export const ownFilesInside = async (top: string, submodule: string, notes: WorktreeNotes): Promise<string[]> =>
  (await filesChangedInside(top, submodule)).filter((path) => !wasProvided(notes, path));

/** The user's own copy of the submodule has the commit, or the place from which it is fetched does. */
export async function isWithinReach(site: Site, top: string, submodule: string, commit: string): Promise<boolean> {
  const [theirs, ours] = [join(site.checkout, submodule), join(top, submodule)];
  if (worktreeAt(theirs) && (await commitOf(theirs, commit))) return true;
  // With no copy to ask, the task only named a commit that it knows from elsewhere.
  if (!worktreeAt(ours)) return false;
  return Boolean(await gitAnswer(ours, ["for-each-ref", "--count=1", `--contains=${commit}`, "refs/remotes"]));
}

export async function submoduleFailure(
  site: Site,
  { top }: Worktree,
  found: InspectedWork,
): Promise<TaskFailure | undefined> {
  const failure = (text: string): TaskFailure => ({ kind: "commit", text });
  const links = (await found.snapshot()).changes.filter(({ after }) => after?.mode === SUBMODULE_MODE);
  const inner = found.status.entries.filter(
    ({ hasInnerChanges, path }) => hasInnerChanges && !wasProvided(found.notes, path),
  );
  if (links.length + inner.length === 0) return undefined;

  const submodules = await submodulesOf(top);
  const nested = [...inner, ...links]
    .map(({ path }) => path.replace(/\/$/, ""))
    .find((path) => !submodules.includes(path));
  if (nested !== undefined)
    return failure(
      `${namedPaths(site, [nested])} is a repository of its own, so its files would not land. Delete its .git folder and "git rm --cached" it if it was added, or take it out.`,
    );
  for (const { path } of inner) {
    if ((await ownFilesInside(top, path, found.notes)).length > 0)
      return failure(
        `The changes inside ${namedPaths(site, [path])} belong to another repository, so no commit here can hold them. Commit and push them there, or take them out.`,
      );
  }
  for (const { path, after } of links) {
    if (after && !(await isWithinReach(site, top, path, after.id)))
      return {
        kind: "checkout",
        text: `The submodule ${namedPaths(site, [path])} is at ${after.id.slice(0, 12)}, which only ${join(top, path)} has, so nobody could check the result out. Push that commit, or fetch it into your own checkout, then finish again.`,
      };
  }
  return undefined;
}
