// The commits of the base that land a task or revert a commit.
import {
  LANDING_PATTERN,
  type LandingMark,
  landingMarksIn,
  type Revert,
  REVERT_PATTERN,
  revertsIn,
} from "../../../runner";
import { git, isAncestor, linesOf } from "../git";
import type { Repository } from "../site";

export interface LoggedCommit {
  readonly commit: string;
  readonly subject: string;
  readonly marks: readonly LandingMark[];
  readonly reverts: readonly Revert[];
}

/** The last answer for each repository and base. A base that has only moved on costs only its new commits. */
const lastRead = new Map<string, { tip: string; commits: Promise<LoggedCommit[]> }>();

async function readRange({ anyFolder }: Repository, range: string): Promise<LoggedCommit[]> {
  const flags = [
    "-z",
    "--reverse",
    "--topo-order",
    "--no-show-signature",
    "--no-notes",
    "--basic-regexp",
    "--format=%H%n%B",
  ];
  const log = await git(anyFolder, [
    "log",
    ...flags,
    `--grep=${LANDING_PATTERN}`,
    `--grep=${REVERT_PATTERN}`,
    range,
    "--",
  ]);
  return log
    .split("\0")
    .filter(Boolean)
    .map((field) => {
      const [commit = "", subject = ""] = field.split("\n", 2);
      const message = field.slice(commit.length + 1);
      return { commit, subject, marks: landingMarksIn(message), reverts: revertsIn(message) };
    });
}

/** Oldest first. */
export function readLog(repository: Repository, base: string, tip: string): Promise<LoggedCommit[]> {
  const key = `${repository.commonFolder}\0${base}`;
  const last = lastRead.get(key);
  if (last?.tip === tip) return last.commits;
  const read = async (): Promise<LoggedCommit[]> => {
    if (!last || !(await isAncestor(repository.anyFolder, last.tip, tip))) return readRange(repository, tip);
    return [...(await last.commits), ...(await readRange(repository, `${last.tip}..${tip}`))];
  };
  const commits = read();
  lastRead.set(key, { tip, commits });
  commits.catch(() => lastRead.delete(key));
  return commits;
}

/** Gives a test for the commits whose change a revert has taken back, and no later revert has restored. */
export async function revertedTest(
  { anyFolder }: Repository,
  log: readonly LoggedCommit[],
): Promise<(commit: string) => boolean> {
  const reverted: string[] = [];
  const isReverted = (commit: string): boolean => reverted.some((name) => commit.startsWith(name));
  for (const [index, { commit, subject, reverts }] of [...log.entries()].reverse()) {
    if (reverts.length === 0 || isReverted(commit)) continue;
    for (const revert of reverts) {
      const earlier = log.slice(0, index);
      // A rebase gives the reverted commit another name, and leaves its subject.
      const isKnown = earlier.some((each) => each.commit.startsWith(revert.commit));
      const twin = isKnown ? undefined : earlier.findLast((each) => subject === `Revert "${each.subject}"`);
      const merged =
        revert.mainline && earlier.length > 0
          ? await git(anyFolder, ["rev-list", "--ignore-missing", revert.commit, `^${revert.mainline}`, "--"])
          : "";
      reverted.push(revert.commit, ...(twin ? [twin.commit] : []), ...linesOf(merged));
    }
  }
  return isReverted;
}
