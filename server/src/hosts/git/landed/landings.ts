// What the base says about a plan: which tasks have landed, and what has become of their commits.
import { remember } from "../../../base/memo";
import { type CommitFate, type Landing, type LandingMark, landingMarksIn } from "../../../runner";
import { tipOf } from "../branches";
import { pathFromRoot } from "../checkout";
import { fieldsOf, git, gitAnswer, isAncestor } from "../git";
import { ScratchObjects } from "../scratchObjects";
import type { Repository } from "../site";
import { treeChanges } from "../trees";
import { firstCommitWith } from "../work/handMerge";
import { reflogOf } from "../work/history";
import { pathsOf } from "../work/inspect";
import { readLog, revertedTest } from "./log";
import { formerNamesOf } from "./renames";

interface Reading {
  readonly tip: string;
  readonly landings: Promise<{ landings: Landing[]; isReverted: (commit: string) => boolean }>;
  readonly fates: Map<string, Promise<CommitFate>>;
}

/** The last reading of each plan. It holds for as long as the base stays where it is. */
const readings = new Map<string, Reading>();

/** The landings come oldest first. `recorded` are commits that were on the base once. */
export async function readLandings(
  repository: Repository,
  base: string,
  planFile: string,
  list: number,
  recorded: readonly string[],
): Promise<{ landings: Landing[]; fates: Map<string, CommitFate> }> {
  const tip = await tipOf(repository, base);
  if (tip === undefined) return { landings: [], fates: new Map() };
  const key = [repository.commonFolder, repository.root, base, planFile, list].join("\0");
  let reading = readings.get(key);
  if (reading?.tip !== tip) {
    reading = { tip, landings: landingsAt(repository, { base, tip, planFile, list }), fates: new Map() };
    readings.set(key, reading);
  }
  try {
    const { landings, isReverted } = await reading.landings;
    const fates = new Map<string, CommitFate>();
    for (const commit of recorded)
      fates.set(
        commit,
        await remember(reading.fates, commit, () => fateOf(repository, { base, tip, landings, isReverted }, commit)),
      );
    return { landings, fates };
  } catch (error) {
    readings.delete(key);
    throw error;
  }
}

async function landingsAt(
  repository: Repository,
  given: { base: string; tip: string; planFile: string; list: number },
) {
  const { base, tip, planFile, list } = given;
  const log = await readLog(repository, base, tip);
  const oldestOfOthers = log.find(({ marks }) => marks.some(({ plan }) => plan !== planFile));
  const [isReverted, formerNames] = await Promise.all([
    revertedTest(repository, log),
    oldestOfOthers ? formerNamesOf(repository, tip, planFile, oldestOfOthers.commit) : [],
  ]);
  const isOfPlan = (commit: string, mark: LandingMark): boolean =>
    mark.list === list &&
    (mark.plan === planFile || formerNames.some(({ path, later }) => path === mark.plan && !later.has(commit)));
  const own = log.flatMap(({ commit, marks }) =>
    marks.filter((mark) => isOfPlan(commit, mark)).map((mark) => ({ commit, ...mark })),
  );
  const changed = await changedBy(
    repository,
    own.map(({ commit }) => commit),
  );
  const landings = own.map(({ commit, id, digest, plan }): Landing => {
    const paths = (changed.get(commit) ?? []).filter((path) => path !== plan);
    return {
      commit,
      id,
      digest,
      changed: paths.map((path) => pathFromRoot(repository.root, path)),
      isReverted: isReverted(commit),
    };
  });
  return { landings, isReverted };
}

async function changedBy({ anyFolder }: Repository, commits: readonly string[]): Promise<Map<string, string[]>> {
  const changed = new Map(commits.map((commit) => [commit, new Array<string>()]));
  if (commits.length === 0) return changed;
  const input = [...changed.keys()].map((commit) => `${commit}\n`).join("");
  let paths: string[] | undefined;
  for (const field of fieldsOf(
    await git(anyFolder, ["diff-tree", "--stdin", "-r", "-z", "--name-only", "--no-renames"], { input }),
  )) {
    if (changed.has(field)) paths = changed.get(field);
    else paths?.push(field);
  }
  return changed;
}

async function fateOf(
  repository: Repository,
  known: { base: string; tip: string; landings: readonly Landing[]; isReverted: (commit: string) => boolean },
  commit: string,
): Promise<CommitFate> {
  const { base, tip, landings, isReverted } = known;
  const { anyFolder, commonFolder } = repository;
  const fate = (present: string): CommitFate => (isReverted(present) ? "reverted" : "present");
  if (landings.some((landing) => landing.commit === commit) || (await isAncestor(anyFolder, commit, tip)))
    return fate(commit);
  const described = await gitAnswer(anyFolder, ["log", "-1", "--no-show-signature", "--format=%P%n%B", commit, "--"]);
  const [since] = described?.match(/^\w+/) ?? [];
  if (described === undefined || since === undefined) return "gone";
  const marks = landingMarksIn(described);
  const twin = landings.findLast((landing) =>
    marks.some(({ id, digest }) => id === landing.id && digest === landing.digest),
  );
  // A landing that the commit itself stood on is an earlier one of the same task.
  if (twin && !(await isAncestor(anyFolder, twin.commit, commit))) return fate(twin.commit);
  const first = await ScratchObjects.during(commonFolder, async (scratch) => {
    const store = { folder: anyFolder, env: scratch.env };
    const paths = pathsOf(await treeChanges(store, since, commit));
    return firstCommitWith(store, tip, since, paths, () => Promise.resolve({ since, commit }));
  });
  if (first) return fate(first.commit);
  const amended = await lastAmendmentOf(repository, base, commit);
  return amended !== undefined && (await isAncestor(anyFolder, amended, tip)) ? fate(amended) : "gone";
}

/** A person who touches a landing up, under a message of their own, has not taken it back. */
async function lastAmendmentOf({ anyFolder }: Repository, base: string, commit: string): Promise<string | undefined> {
  const moves = await reflogOf(anyFolder, `refs/heads/${base}`);
  let index = moves.findIndex((move) => move.startsWith(commit));
  const landedAt = index;
  while (index > 0 && moves[index - 1]?.includes(" commit (amend): ")) index--;
  return index < landedAt ? moves[index]?.split(" ", 1)[0] : undefined;
}
