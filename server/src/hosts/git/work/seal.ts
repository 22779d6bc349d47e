// The first step of a landing: a commit of the task's own changes, which touches neither its worktree nor any branch.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { unique } from "../../../base/collections";
import { plural, quote, series } from "../../../base/text/words";
import type { TaskFailure } from "../../../protocol/run";
import { type Change, type SealedWork, subjectAmong, type Work } from "../../../runner";
import { changesFromRoot, pathFromRoot } from "../checkout";
import { statsOf } from "../files";
import type { Worktree } from "../repository";
import { namedPaths, pathFromTop, type Site, type TaskView } from "../site";
import { isComplete } from "../worktrees/lifetime";
import { changeNotes, editedProvisions, readNotes } from "../worktrees/notes";
import { isCutOff, ownWorktreeAt, repairWorktrees } from "../worktrees/registry";
import { commitThatMerged, mergeThatNames } from "./handMerge";
import { type InspectedWork, inspectWork, pathsOf } from "./inspect";
import { filesWithNewMarkers } from "./markers";
import { inspecting } from "./read";
import { isFilledByHand, submoduleFailure, submodulesOf } from "./submodules";

export type Sealing =
  | {
      readonly kind: "sealed";
      readonly sealed: SealedWork;
      readonly changes: Change[];
      /** Whether the file, from the project root, is there. */
      has(path: string): boolean;
      readonly notes: string[];
    }
  | { readonly kind: "merged"; readonly commit?: string; readonly changed: string[] }
  | { readonly kind: "refused"; readonly failure: TaskFailure };

const refused = (kind: TaskFailure["kind"], text: string): Sealing => ({ kind: "refused", failure: { kind, text } });

export async function sealWork(site: Site, work: Work, task: TaskView): Promise<Sealing> {
  if (!ownWorktreeAt(site, work.worktree)) await repairWorktrees(site);
  if (isCutOff(work.worktree))
    return refused(
      "worktree",
      `Its worktree has lost its repository. Run "git worktree repair ${work.worktree}" in ${site.checkout}.`,
    );
  return inspecting(site, { keepsObjects: true }, async (context): Promise<Sealing> => {
    const found = await inspectWork(context, work, task);
    const changes = changesFromRoot(site.root, found?.changes ?? []);
    const mergedBy = await (found ? commitThatMerged(context, found, task.id) : mergeThatNames(context, work));
    if (mergedBy) return { kind: "merged", commit: mergedBy, changed: pathsOf(changes) };
    const worktree = found?.worktree;
    if (!worktree || !isComplete(worktree) || readNotes(worktree).beforeSetup)
      return refused("worktree", `Its worktree ${work.worktree} is gone or was never completed. Start the task again.`);

    const failure = (await conflictFailure(site, worktree, found)) ?? (await submoduleFailure(site, worktree, found));
    if (failure) return { kind: "refused", failure };
    const [commit, { tree }, notes] = await Promise.all([
      found.commit(),
      found.snapshot(),
      notesOn(site, worktree, found, task),
    ]);
    const sealed = {
      commit,
      tree,
      since: found.since,
      changed: pathsOf(changes),
      subject: subjectAmong(found.subjects),
    };
    const has = (path: string): boolean => statsOf(join(worktree.top, pathFromTop(site.root, path))) !== undefined;
    return { kind: "sealed", sealed, changes, has, notes };
  });
}

async function conflictFailure(site: Site, worktree: Worktree, found: InspectedWork): Promise<TaskFailure | undefined> {
  const { work, notes, since, marked, unresolved } = found;
  const failure = (text: string): TaskFailure => ({ kind: "conflict", text });
  if (["rebase-merge", "rebase-apply", "sequencer"].some((name) => existsSync(join(worktree.gitFolder, name))))
    return failure("A rebase or a cherry-pick is under way in its worktree. Complete it or abort it.");
  if (unresolved.length > 0) {
    changeNotes(worktree, { markedConflicts: unique([...(notes.markedConflicts ?? []), ...marked]) }, work);
    return failure(
      `The merge in its worktree is unresolved in ${namedPaths(site, unresolved)}. Take all the conflict markers out or, where there are none, settle the file with "git add" or "git rm".`,
    );
  }
  const search = { store: found.store(), since, startCommit: work.startCommit, notes };
  const left = await filesWithNewMarkers(search, pathsOf(found.changes));
  if (left.length === 0) return undefined;
  return failure(
    `Conflict markers are left in ${namedPaths(site, left)}. Take them out, or merge by hand if they are meant.`,
  );
}

/** Says what a person might expect to land, and will not. */
async function notesOn(site: Site, worktree: Worktree, found: InspectedWork, task: TaskView): Promise<string[]> {
  const { top } = worktree;
  const { foreignSubjects, notes } = found;
  const name = quote(task.id);
  const { leftOut } = await found.snapshot();
  const edited = editedProvisions(worktree, notes)
    .filter((path) => leftOut.includes(path))
    .filter((path) => !task.recordFiles.includes(pathFromRoot(site.root, path)));
  const filled = (await submodulesOf(top)).filter((path) => isFilledByHand(top, path));
  return [
    foreignSubjects.length > 0 &&
      `The worktree of ${name} has ${plural(foreignSubjects.length, "commit")} that ${site.base} lacks and the task did not make. What they changed does not land: ${series(foreignSubjects.map(quote))}.`,
    edited.length > 0 &&
      `${name} changed ${namedPaths(site, edited)}, which the set-up made or which was copied in, so that does not land.`,
    filled.length > 0 &&
      `${name} wrote into ${namedPaths(site, filled)}, a submodule that is not checked out, so that does not land.`,
  ].filter((note) => note !== false);
}
