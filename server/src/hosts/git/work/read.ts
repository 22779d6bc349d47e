// What git knows about the tasks' work. Looking changes nothing in the repository, and takes no lock.
import { join } from "node:path";
import { Refusal } from "../../../base/refusal";
import type { RunConflict } from "../../../protocol/run";
import type { Work, WorkFacts } from "../../../runner";
import { requireBaseTip } from "../branches";
import { changesFromRoot, pathFromRoot } from "../checkout";
import { statsOf } from "../files";
import { git } from "../git";
import { readStatus } from "../gitStatus";
import { worktreeAt } from "../repository";
import { ScratchObjects } from "../scratchObjects";
import type { Repository, Site, TaskView } from "../site";
import { isCutOff } from "../worktrees/registry";
import { findConflicts } from "./conflicts";
import { commitThatMerged, mergeThatNames } from "./handMerge";
import { type InspectedWork, type Inspection, inspectWork, pathsOf, type StatusCache } from "./inspect";

export interface WorkToRead {
  readonly key: string;
  readonly work: Work;
  /** Absent where the plan has lost it. */
  readonly task?: TaskView;
}

export interface WorkReading {
  readonly work: Map<string, WorkFacts>;
  readonly conflicts: RunConflict[];
  readonly warnings: string[];
}

/** Runs `use` with a look at the base as it is now. */
export async function inspecting<Result>(
  site: Site,
  options: Pick<Inspection, "keepsObjects" | "statuses">,
  use: (context: Inspection) => Promise<Result>,
): Promise<Result> {
  const baseTip = await requireBaseTip(site, site.base);
  return ScratchObjects.during(site.commonFolder, (scratch) => use({ ...options, site, baseTip, scratch }));
}

const NO_WORK = { hasWorktree: false, branch: null, changes: [], unresolved: [], isMerged: false };

async function factsOf(context: Inspection, { work, task }: WorkToRead): Promise<[WorkFacts, InspectedWork?]> {
  const { root } = context.site;
  const found = await inspectWork(context, work, task);
  const mergedBy = await (found ? commitThatMerged(context, found, task?.id) : mergeThatNames(context, work));
  const merged = { isMerged: mergedBy !== undefined, mergedBy };
  if (!found) return [{ ...NO_WORK, ...merged }];
  const facts = {
    hasWorktree: found.worktree !== undefined,
    branch: found.status.branch,
    tip: found.status.head,
    since: found.since,
    changes: changesFromRoot(root, found.changes),
    unresolved: found.unresolved.map((path) => pathFromRoot(root, path)),
  };
  return [{ ...facts, ...merged }, merged.isMerged ? undefined : found];
}

export async function readWork(
  site: Site,
  works: readonly WorkToRead[],
  { findsConflicts, statuses }: { findsConflicts?: boolean; statuses?: StatusCache } = {},
): Promise<WorkReading> {
  const [work, warnings] = [new Map<string, WorkFacts>(), new Array<string>()];
  if (works.length === 0) return { work, conflicts: [], warnings };
  const readable = works.filter(({ work: { worktree } }) => !isCutOff(worktree));
  if (readable.length < works.length)
    warnings.push(
      `The repository was moved, so its worktrees cannot be read. Run "git worktree repair" in ${site.checkout}.`,
    );
  const warn = (error: unknown): void => {
    if (!(error instanceof Refusal)) throw error;
    warnings.push(error.message);
  };
  const read = async (context: Inspection): Promise<RunConflict[]> => {
    const open = new Map<string, InspectedWork>();
    // A worktree may be removed while it is read, and the second look then finds that.
    const all = readable.map((each) =>
      factsOf(context, each)
        .catch(() => factsOf({ ...context, statuses: undefined }, each))
        .catch(warn),
    );
    for (const [index, answer] of (await Promise.all(all)).entries()) {
      const [key, [facts, found] = []] = [readable[index]?.key ?? "", answer ?? undefined];
      if (facts) work.set(key, facts);
      if (found) open.set(key, found);
    }
    return findsConflicts ? findConflicts(context, open) : [];
  };
  const conflicts = await inspecting(site, { statuses }, read).catch(warn);
  return { work, conflicts: conflicts ?? [], warnings };
}

const patchBetween = (folder: string, from: string, to: string, env?: NodeJS.ProcessEnv): Promise<string> =>
  git(folder, ["-c", "core.quotePath=false", "diff-tree", "--patch", "--find-renames", "--no-color", from, to, "--"], {
    env,
  });

export const diffBetween = ({ anyFolder }: Repository, from: string, to: string): Promise<string> =>
  patchBetween(anyFolder, from, to);

export const diffOfWork = (site: Site, work: Work, task?: TaskView): Promise<string> =>
  inspecting(site, {}, async (context) => {
    const found = await inspectWork(context, work, task);
    return found
      ? patchBetween(found.store().folder, found.since, (await found.snapshot()).tree, found.store().env)
      : "";
  });

/** Of the user's checkout, from the top. */
export async function uncommittedFiles({ checkout }: Repository): Promise<string[]> {
  const worktree = worktreeAt(checkout);
  return worktree ? pathsOf((await readStatus(worktree)).entries) : [];
}

/** Gives a function that names the suspect files, from the project root, that were written in the user's checkout since. */
export function watchCheckout(site: Site): (isSuspect: (path: string) => boolean) => Promise<string[]> {
  const began = Date.now();
  // The agent does not wait for this look, so a file's time tells what it wrote meanwhile.
  const before = uncommittedFiles(site).then(
    (paths) => new Set(paths),
    () => undefined,
  );
  return async (isSuspect) => {
    const [earlier, now] = await Promise.all([before, uncommittedFiles(site)]);
    const isNew = (path: string): boolean =>
      earlier?.has(path) === false || (statsOf(join(site.checkout, path))?.mtimeMs ?? 0) > began + 1;
    return now
      .filter(isNew)
      .map((path) => pathFromRoot(site.root, path))
      .filter(isSuspect);
  };
}
