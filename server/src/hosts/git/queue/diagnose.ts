// Why one task fails the check, and who can mend that.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import type { TaskFailure } from "../../../protocol/run";
import { pathFromRoot } from "../checkout";
import { filesAt, isInstalledPackage, isToolsOwn, statsOf } from "../files";
import { readStatus } from "../gitStatus";
import { type Worktree, worktreeAt } from "../repository";
import { namedPaths, type Shell, type Site } from "../site";
import { catchUp } from "../work/catchUp";
import { submodulesOf } from "../work/submodules";
import { copyIncludedFiles, INCLUDE_FILE } from "../worktrees/included";
import { changeNotes, editedProvisions, readNotes, valueAt } from "../worktrees/notes";
import { ownWorktreeAt } from "../worktrees/registry";
import { freshenSetup } from "../worktrees/setup";
import { effectsSince, survey, withRewrites } from "../worktrees/survey";
import type { QueueCheckout } from "./checkout";
import { type FailedCommand, firstFailureOf } from "./commands";
import type { StackEntry } from "./stack";

export interface PassedInWorktree {
  readonly kind: "passed";
  readonly worktree: Worktree;
  /** What git does not take from it, as it was before the check. */
  readonly ignored: readonly string[];
}

export type WorktreeTrial =
  PassedInWorktree | { readonly kind: "failed" } | { readonly kind: "obstacle"; readonly failure: TaskFailure };

/** Merges the base into the task's worktree, and runs the failed command there with a fresh set-up. */
export async function tryInWorktree(
  site: Site,
  entry: StackEntry,
  failed: FailedCommand,
  shell: Shell,
): Promise<WorktreeTrial> {
  const { work, task, sealed } = entry;
  const failure = await catchUp(site, work, task);
  if (failure) return { kind: "obstacle", failure };
  const worktree = ownWorktreeAt(site, work.worktree);
  if (!worktree || failed.timedOut) return { kind: "failed" };
  await copyIncludedFiles(site, worktree);
  await freshenSetup(site, worktree, shell, work);

  const [before, { ignored = [] }] = await Promise.all([
    survey(worktree),
    readStatus(worktree, { listsIgnored: true }),
  ]);
  const noteEffects = async (): Promise<void> => {
    const { made, rewritten, now } = await effectsSince(worktree, before);
    const notes = readNotes(worktree, work);
    const madeAgain = Object.entries(now.loose).filter(([path]) => {
      const stamp = valueAt(notes.leftByCheck, path);
      return stamp !== undefined && stamp === valueAt(before.loose, path);
    });
    const ofOthers = Object.entries(rewritten).filter(
      ([path]) => !sealed.changed.includes(pathFromRoot(site.root, path)),
    );
    changeNotes(worktree, {
      leftByCheck: { ...Object.fromEntries(madeAgain), ...made },
      rewritten: withRewrites(notes.rewritten, Object.fromEntries(ofOthers)),
    });
  };
  const again = await firstFailureOf(site, worktree, [failed], shell).finally(noteEffects);
  return again ? { kind: "failed" } : { kind: "passed", worktree, ignored };
}

/** For work that passes in its worktree and keeps failing in the queue's checkout. */
export async function blameFor(
  { site, top }: QueueCheckout,
  { task }: StackEntry,
  { worktree, ignored }: PassedInWorktree,
  { command, ending, output }: FailedCommand,
): Promise<TaskFailure> {
  const fact = `The check \`${command}\` passes in its worktree, but ${ending} in a clean checkout`;
  const failure = (kind: TaskFailure["kind"], rest: string): TaskFailure => ({ kind, text: `${fact}${rest}`, output });
  const isMissing = (path: string): boolean => statsOf(join(top, path)) === undefined;
  const files = ignored.flatMap((path) => [...filesAt(worktree.top, path, (folder) => !isToolsOwn(folder))]);
  const missing = files.filter((path) => !isToolsOwn(path) && isMissing(path));
  const own = missing.filter((path) => task.isInWrittenScope(pathFromRoot(site.root, path)));
  const packages = ignored
    .filter((path) => path.endsWith("/") && isInstalledPackage(path))
    .flatMap((folder) =>
      isMissing(folder) ? [folder] : readdirSync(join(worktree.top, folder)).map((name) => folder + name),
    )
    .filter(isMissing);

  if (packages.length > 0 && !site.setup)
    return failure(
      "setup",
      `, which lacks the packages in ${namedPaths(site, packages)}. Give a --setup that installs them.`,
    );
  const submodules = (await submodulesOf(top)).filter(
    (path) => isMissing(`${path}/.git`) && worktreeAt(join(worktree.top, path)),
  );
  if (submodules.length > 0)
    return failure(
      "setup",
      `, which lacks the submodule ${namedPaths(site, submodules)}. Have --setup run "git submodule update --init --recursive".`,
    );
  if (own.length > 0)
    return failure(
      "check",
      `, which lacks ${namedPaths(site, own)} because git ignores that. Move what the work needs to a path that is not ignored, or add it with "git add -f".`,
    );
  if (packages.length > 0)
    return failure(
      "check",
      `, where the set-up does not install ${namedPaths(site, packages)}. Name what the work needs in the manifest.`,
    );
  const edited = editedProvisions(worktree, readNotes(worktree));
  if (edited.length > 0)
    return failure(
      edited.some((path) => task.isInWrittenScope(pathFromRoot(site.root, path))) ? "check" : "setup",
      `, which lacks the task's edits of ${namedPaths(site, edited)}. What is copied in or made by the set-up never lands, so make the same change where it comes from, or do without it.`,
    );
  if (missing.length > 0)
    return failure(
      "setup",
      `, which lacks the ignored ${namedPaths(site, missing)}. Have --setup make what the check needs, or name it in ${INCLUDE_FILE}.`,
    );
  return failure(
    "check",
    ". The work may rest on something that git does not hold, such as an empty folder or the worktree's path.",
  );
}
