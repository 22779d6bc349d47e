// Finds the run that a caller means, and reads its plan. It starts no process.
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { Refusal } from "../../base/refusal";
import { series } from "../../base/text/words";
import { type Analysis, defaultListIndex, planFolderOf } from "../../planner";
import { CONFIG_FILE } from "../../protocol/projectFile";
import { type JournalState, type RunPlace, type RunPlanOptions, safeName } from "../../runner/journal";
import { openDocument } from "../node/loader";
import { pathFrom, realPathOf, type Worktree, worktreeOf } from "../git/repository";
import { checkoutOf, ownerOf, readJournal, runsFolderOf, type StoredRun, storedRuns, unreadableRuns } from "./store";

/** Which run is meant. Without a file it is that of the worktree at `cwd`, or else the repository's only one. */
export interface RunTarget {
  /** The task file, or the folder of a plan over many files, in any worktree of the repository. */
  readonly file?: string;
  /** From 1. */
  readonly list?: number;
  readonly root?: string;
  /** By default the working directory. */
  readonly cwd?: string;
  /** They beat those that the run has stored, and `start` and `run` store them. */
  readonly planOptions?: RunPlanOptions;
}

/** The place of a run, which need not have begun. */
export interface Run extends Pick<RunPlace, "file" | "root" | "list"> {
  readonly commonFolder: string;
  /** Where its journal and logs are kept. */
  readonly folder: string;
  /** The top of the checkout whose task file counts. */
  readonly checkout: string;
  /** Where git is run for what concerns the whole repository: the checkout, unless that is gone. */
  readonly anyFolder: string;
  readonly planOptions: RunPlanOptions;
}

export const runOf = (commonFolder: string, { folder, journal }: StoredRun, planOptions: RunPlanOptions = {}): Run => ({
  commonFolder,
  folder,
  checkout: checkoutOf(commonFolder, journal),
  anyFolder: existsSync(checkoutOf(commonFolder, journal)) ? checkoutOf(commonFolder, journal) : commonFolder,
  file: journal.file,
  root: journal.root,
  list: journal.list,
  planOptions,
});

export function requireWorktree(path: string): Worktree {
  const worktree = worktreeOf(path);
  if (worktree) return worktree;
  throw new Refusal(
    `${resolve(path)} is in no git repository, and a run needs one. Make one with "git init" and a first commit.`,
  );
}

/** The run that has begun for the target, if any. Its journal may be one that this OrchPlan cannot read. */
export const findRun = (target: RunTarget): Run | undefined => findReadableRun(target) ?? findUnreadableRun(target);

/** To take such a run for none would offer its finished tasks again. */
function findUnreadableRun(target: RunTarget): Run | undefined {
  const { file, cwd = "." } = target;
  const worktree = worktreeOf(file === undefined ? cwd : dirname(resolve(cwd, file)));
  const unreadable = worktree ? unreadableRuns(worktree.commonFolder) : [];
  if (!unreadable[0]) return undefined;
  if (file === undefined) throw unreadable[0].refusal;
  const run = placeOfRun({ ...target, file });
  return unreadable.some(({ folder }) => folder === run.folder) ? run : undefined;
}

export function findReadableRun({ file, list, cwd = ".", planOptions }: RunTarget): Run | undefined {
  const path = file === undefined ? undefined : fullPathOf(resolve(cwd, file));
  const worktree = worktreeOf(path === undefined ? cwd : dirname(path));
  if (!worktree) return undefined;
  const names =
    path === undefined ? undefined : [path, planFolderOf(path) ?? path].map((each) => pathFrom(worktree.top, each));
  const runs = storedRuns(worktree.commonFolder)
    .filter(({ journal }) => (names?.includes(journal.file) ?? true) && (list ?? journal.list) === journal.list)
    .map((stored) => runOf(worktree.commonFolder, stored, planOptions));
  if (runs.length === 0) return undefined;
  const ownFolder = ownerOf(worktree)?.folder;
  const own = runs.find(({ folder }) => folder === ownFolder);
  if (own || (list !== undefined && path !== undefined)) return own ?? runs[0];
  if (path !== undefined) return runs.find(isOfDefaultList);
  if (runs.length === 1) return runs[0];
  throw new Refusal(
    `This repository has runs of ${series(runs.map((run) => `${run.file} (list ${run.list})`))}. Name the task file.`,
  );
}

/** A run whose file cannot be read is still found, so that it can be ended. */
function isOfDefaultList(run: Run): boolean {
  try {
    const analysis = analysisOf(run);
    return analysis.plans.length === 0 || defaultListIndex(analysis) + 1 === run.list;
  } catch (error) {
    if (error instanceof Refusal) return true;
    throw error;
  }
}

/** A link to a task file is a file of the repository in its own right, so only the folders are followed. */
const fullPathOf = (path: string): string => join(realPathOf(dirname(path)), basename(path));

/** The target's run, or the place where it would begin: in `checkout` if given, or else where the file is. */
export function openRun(target: RunTarget, checkout?: string): Run {
  const found = findRun(target);
  if (found) return found;
  const { file, cwd = "." } = target;
  if (file === undefined) throw new Refusal(`No run has begun in ${requireWorktree(cwd).top}. Name the task file.`);
  return placeOfRun({ ...target, file }, checkout);
}

function placeOfRun(target: RunTarget & { readonly file: string }, checkout?: string): Run {
  const { cwd = ".", planOptions = {} } = target;
  const path = fullPathOf(resolve(cwd, target.file));
  const { top, commonFolder } = requireWorktree(dirname(path));
  const rootPath = target.root === undefined ? top : realPathOf(resolve(cwd, target.root));
  const rootWorktree = worktreeOf(rootPath);
  if (rootWorktree?.commonFolder !== commonFolder)
    throw new Refusal(`The root ${rootPath} is not in the repository of ${target.file}.`);
  const place = {
    checkout: checkout ?? top,
    file: pathFrom(top, path),
    root: pathFrom(rootWorktree.top, rootPath),
    planOptions,
  };
  const analysis = analysisOf(place);
  const file = analysis.sources.folder === undefined ? place.file : pathFrom(place.checkout, analysis.sources.folder);
  const list = target.list ?? defaultListIndex(analysis) + 1;
  const digest = createHash("sha256").update(`${file}\0${list}`).digest("hex").slice(0, 8);
  return {
    ...place,
    file,
    list,
    commonFolder,
    anyFolder: place.checkout,
    folder: join(runsFolderOf(commonFolder), `${safeName(basename(file))}-${digest}`),
  };
}

export const noRunRefusal = ({ file }: Run): Refusal =>
  new Refusal(`No run of ${file} has begun, or it has ended. Begin one with "orchplan start" or "orchplan run".`);

export function requireJournal(run: Run): JournalState {
  const journal = readJournal(run.folder);
  if (journal) return journal;
  throw noRunRefusal(run);
}

function analysisOf({
  checkout,
  file,
  root,
  planOptions,
}: Pick<Run, "checkout" | "file" | "root" | "planOptions">): Analysis {
  return openDocument({ path: join(checkout, file), root: join(checkout, root) }, planOptions).analysis;
}

/** The key of the task whose worktree holds `cwd`. */
export function ownTaskKey(run: Run, cwd = "."): string | undefined {
  const worktree = worktreeOf(cwd);
  const owner = worktree && ownerOf(worktree);
  return owner?.folder === run.folder ? owner.task.key : undefined;
}

/** Where a project file that governs the plan may lie in the checkout. */
export const configPathsOf = ({ checkout, file }: Run): string[] =>
  file.split("/").map((_, depth, names) => join(checkout, ...names.slice(0, depth), CONFIG_FILE));
