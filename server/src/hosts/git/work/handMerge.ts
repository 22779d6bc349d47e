// Whether a task's work reached the base without the queue: merged by hand, rebased or squashed.
import { landingMarksIn, type Work } from "../../../runner";
import { fieldsOf, gitAnswer, linesOf } from "../git";
import type { Site } from "../site";
import { applyPatch, type ObjectStore, type Patch, treeChanges } from "../trees";
import { commitsMadeIn } from "./history";
import { type InspectedWork, type Inspection, pathsOf } from "./inspect";

const MOST_CANDIDATES = 8;
const MOST_PATHS = 50;

interface BaseCommit {
  readonly commit: string;
  readonly message: string;
}

/** The first commit of the base that has all of a patch. The base may have changed the same lines again since. */
export async function firstCommitWith(
  store: ObjectStore,
  baseTip: string,
  since: string,
  paths: readonly string[],
  patch: () => Promise<Patch>,
): Promise<BaseCommit | undefined> {
  const changedOnBase = new Set(pathsOf(await treeChanges(store, since, baseTip)));
  if (paths.length === 0 || !paths.every((path) => changedOnBase.has(path))) return undefined;
  const log = [
    "--literal-pathspecs",
    "log",
    "-z",
    "--reverse",
    "--no-follow",
    "--no-show-signature",
    "--format=%H %T %B",
  ];
  const args = [...log, `${since}..${baseTip}`, "--", ...paths.slice(0, MOST_PATHS)];
  const commits = fieldsOf((await gitAnswer(store.folder, args, { env: store.env })) ?? "");
  for (const field of new Set([...commits.slice(0, MOST_CANDIDATES), ...commits.slice(-1)])) {
    const [commit = "", tree] = field.split(" ", 2);
    const merge = await applyPatch(store, await patch(), commit);
    if (merge.isClean && merge.tree === tree) return { commit, message: field };
  }
  return undefined;
}

/** A commit of the base that has all the work. Another task's landing of the same edit does not count. */
export async function commitThatMerged(
  { site, baseTip }: Inspection,
  found: InspectedWork,
  id: string | undefined,
): Promise<string | undefined> {
  const { since, changes, unresolved } = found;
  if (unresolved.length > 0) return undefined;
  if (changes.length === 0) return ownCommitOnBase(site, baseTip, found);
  if (since === baseTip) return undefined;
  const patch = async () => ({ since, commit: await found.commit() });
  const first = await firstCommitWith(found.store(), baseTip, since, pathsOf(changes), patch);
  const marks = landingMarksIn(first?.message ?? "");
  return id === undefined || marks.length === 0 || marks.some((mark) => mark.id === id) ? first?.commit : undefined;
}

async function ownCommitOnBase(site: Site, baseTip: string, found: InspectedWork): Promise<string | undefined> {
  const { work, worktree, status, notes } = found;
  if ([work.startCommit, ...(notes.bases ?? [])].includes(status.head)) return undefined;
  const [madeHere, gained] = await Promise.all([
    commitsMadeIn(site, work, worktree),
    gitAnswer(site.anyFolder, ["rev-list", "--no-merges", `${work.startCommit}..${baseTip}`, "--"]),
  ]);
  return linesOf(gained).find((commit) => madeHere.has(commit));
}

/** After a merge by hand, people delete the branch. Git's message for the merge, or the base's reflog, still names it. */
export async function mergeThatNames(
  { site, baseTip }: Inspection,
  { branch, startCommit }: Work,
): Promise<string | undefined> {
  if (branch === null) return undefined;
  const log = ["log", "--no-show-signature"];
  const [commits, reflog] = await Promise.all([
    gitAnswer(site.anyFolder, [...log, "--format=%H %s", `${startCommit}..${baseTip}`, "--"]),
    gitAnswer(site.anyFolder, [...log, "--walk-reflogs", "--format=%H %gs", `refs/heads/${site.base}`, "--"]),
  ]);
  const gained = new Set(linesOf(commits).map((line) => line.split(" ", 1)[0]));
  const isMerge = ([commit, verb, ...words]: string[]): boolean =>
    gained.has(commit) && verb?.toLowerCase() === "merge" && words.some((word) => `/${word}`.endsWith(`/${branch}`));
  return [...linesOf(commits), ...linesOf(reflog)].map((line) => line.split(/[\s':]+/)).find(isMerge)?.[0];
}
