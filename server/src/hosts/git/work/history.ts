// Tells a task's own commits from those that only stand in its history: of the base, once on it, or of another branch.
import { unique } from "../../../base/collections";
import type { Work } from "../../../runner";
import { git, gitAnswer, linesOf } from "../git";
import type { Worktree } from "../repository";
import type { Site } from "../site";
import { commitTree, mergeCommits, type ObjectStore } from "../trees";

const MOST_REFLOG_ENTRIES = 500;
const MADE_HERE = /^(\w+) (commit|cherry-pick|am|revert|[^:]*\((pick|continue|reword|squash|fixup)\))[ :]/;

export interface WorkHistory {
  /** The commit from which the task's changes are measured. */
  readonly since: string;
  /** Of its own commits that the base lacks, oldest first. */
  readonly subjects: readonly string[];
  /** Of the commits that are neither the task's nor the base's. */
  readonly foreignSubjects: readonly string[];
}

export interface WorkHead {
  readonly work: Work;
  readonly worktree: Worktree | undefined;
  /** Two while a merge is open. */
  readonly parents: readonly string[];
  /** The commits of the base that the worktree is known to have had. */
  readonly bases: readonly string[];
}

/** Newest first: a commit, a space, and what moved the ref there. */
export const reflogOf = async (folder: string, ref: string): Promise<string[]> => {
  const flags = ["--walk-reflogs", `--max-count=${MOST_REFLOG_ENTRIES}`, "--no-show-signature", "--format=%H %gs"];
  return linesOf(await gitAnswer(folder, ["log", ...flags, ref, "--"]));
};

/** A branch that has work and one that only caught up with another look the same. Only the reflog tells who committed. */
export async function commitsMadeIn(site: Site, work: Work, worktree: Worktree | undefined): Promise<Set<string>> {
  const reflogs = await Promise.all([
    worktree ? reflogOf(worktree.top, "HEAD") : [],
    work.branch === null ? [] : reflogOf(site.anyFolder, `refs/heads/${work.branch}`),
  ]);
  return new Set(reflogs.flat().flatMap((line) => MADE_HERE.exec(line)?.[1] ?? []));
}

/** Those of the commits beyond the base that it once had, or that another branch has. */
async function commitsKnownElsewhere(site: Site, baseTip: string, { work, parents, bases }: WorkHead) {
  const formerTips = (await reflogOf(site.anyFolder, `refs/heads/${site.base}`)).map((line) =>
    line.split(" ", 1).join(""),
  );
  const allBut = (pattern: string): string[] => (work.branch === null ? [] : [`--exclude=${pattern}`]);
  const branches = [...allBut(`${work.branch}`), "--branches", ...allBut(`*/${work.branch}`), "--remotes"];
  const input = [baseTip, ...bases, ...formerTips].map((commit) => `^${commit}\n`).join("");
  const args = ["rev-list", "--ignore-missing", "--stdin", ...parents, "--not", ...branches, "--"];
  const onlyHere = new Set(linesOf(await git(site.anyFolder, args, { input })));
  return (commit: string): boolean => !onlyHere.has(commit);
}

export async function readHistory(
  site: Site,
  baseTip: string,
  head: WorkHead,
  store: () => ObjectStore,
): Promise<WorkHistory> {
  const { work, worktree, parents, bases } = head;
  const [first = work.startCommit] = parents;
  if (parents.length === 1 && (first === baseTip || bases.includes(first)))
    return { since: first, subjects: [], foreignSubjects: [] };

  const flags = ["--topo-order", "--reverse", "--no-commit-header", "--format=%H %P%x09%s"];
  const [listed, madeHere] = await Promise.all([
    git(site.anyFolder, ["rev-list", ...flags, ...parents, `^${baseTip}`, "--"]),
    commitsMadeIn(site, work, worktree),
  ]);
  const commits = linesOf(listed).map((line) => {
    const [id = "", ...above] = line.slice(0, line.indexOf("\t")).trim().split(" ");
    return { id, above, subject: line.slice(line.indexOf("\t") + 1) };
  });
  const isPlain = commits.every(({ id }) => madeHere.has(id));
  const isKnownElsewhere = isPlain ? () => false : await commitsKnownElsewhere(site, baseTip, head);
  const own = new Set<string>();
  for (const { id, above } of commits)
    if (madeHere.has(id) || !isKnownElsewhere(id) || above.some((parent) => own.has(parent))) own.add(id);

  const ownCommits = commits.filter(({ id }) => own.has(id));
  const below = unique([...parents, ...ownCommits.flatMap(({ above }) => above)]).filter((id) => !own.has(id));
  return {
    since: await joined(site, below.length > 0 ? below : [work.startCommit], store),
    subjects: ownCommits.filter(({ above }) => above.length === 1).map(({ subject }) => subject),
    foreignSubjects: commits.filter(({ id }) => !own.has(id) && !bases.includes(id)).map(({ subject }) => subject),
  };
}

/** One commit with all that the given ones have. Mostly one of them has the others already. */
async function joined(site: Site, commits: readonly string[], store: () => ObjectStore): Promise<string> {
  const [first = "", ...others] =
    commits.length === 1 ? commits : linesOf(await git(site.anyFolder, ["merge-base", "--independent", ...commits]));
  let all = first;
  for (const other of others) {
    const { tree } = await mergeCommits(store(), all, other);
    all = await commitTree(store(), tree, [all, other], "What the task began with");
  }
  return all;
}
