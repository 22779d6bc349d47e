// The last step of a landing: the base moves to a stack that has passed.
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { TaskFailure } from "../../../protocol/run";
import type { PassedStack } from "../../../runner";
import { lastLines } from "../../process/logs";
import { tipOf } from "../branches";
import { removeFile, stampOf } from "../files";
import {
  asFields,
  despiteBusyLock,
  type GitResult,
  isAncestor,
  isDiskFull,
  outsideCauseOf,
  runGit,
  tryGit,
  WRITES,
} from "../git";
import { readGitFile, worktreeAt } from "../repository";
import type { Site } from "../site";
import { SUBMODULE_MODE, type TreeChange, treeChanges } from "../trees";
import { listWorktrees } from "../worktreeList";

export type Publication =
  { readonly kind: "published" | "moved" } | { readonly kind: "refused"; readonly failure: TaskFailure };

const REASON = "orchplan finish";

/** Where the base is checked out, git updates the files, and refuses rather than touch an uncommitted change. */
export const publish = (site: Site, stack: PassedStack): Promise<Publication> =>
  // The git that holds a lock may be switching branch or resetting, so each try looks anew.
  despiteBusyLock(
    () => tryToPublish(site, stack),
    (result) => (result.kind === "refused" ? (result.failure.output ?? "") : ""),
  );

async function tryToPublish(site: Site, { onto, candidates }: PassedStack): Promise<Publication> {
  const { base, anyFolder } = site;
  const ref = `refs/heads/${base}`;
  const top = candidates.at(-1)?.commit ?? onto;
  const refused = (text: string, output?: string): Publication => ({
    kind: "refused",
    failure: { kind: "checkout", text, output },
  });
  const outcomeIfMoved = async (): Promise<Publication | undefined> => {
    const tip = await tipOf(site, base);
    if (tip === onto && top !== onto) return undefined;
    return { kind: tip !== undefined && (await isAncestor(anyFolder, top, tip)) ? "published" : "moved" };
  };

  const [listed, changes] = await Promise.all([
    listWorktrees(anyFolder),
    treeChanges({ folder: anyFolder }, onto, top),
  ]);
  const worktrees = listed.filter(({ path }) => existsSync(path));
  const rebasing = worktrees.find(({ path }) =>
    ["rebase-merge", "rebase-apply"].some(
      (folder) => readGitFile(worktreeAt(path)?.gitFolder ?? path, folder, "head-name") === ref,
    ),
  );
  if (rebasing) return refused(`${base} is being rebased in ${rebasing.path}. Complete that, then finish again.`);
  const early = await outcomeIfMoved();
  if (early) return early;

  const checkout = worktrees.find(({ branch }) => branch === base)?.path;
  const { ok, errors } = await (checkout === undefined
    ? runGit(anyFolder, ["update-ref", "-m", REASON, ref, top, onto], WRITES)
    : fastForward(checkout, onto, top, changes));
  if (ok) return (await outcomeIfMoved()) ?? { kind: "moved" };
  const text =
    checkout === undefined
      ? `Git would not move ${base}. See to its message, then finish again.`
      : `Git would not update ${checkout}, where ${base} is checked out. Commit or stash what is in the way there, then finish again.`;
  return (await outcomeIfMoved()) ?? refused(outsideCauseOf(checkout ?? anyFolder, errors) ?? text, lastLines(errors));
}

/** If the disk fills up, git stops with some files written and one cut off. Those are put back. */
async function fastForward(
  checkout: string,
  onto: string,
  top: string,
  all: readonly TreeChange[],
): Promise<GitResult> {
  const changes = all.filter(({ before, after }) => (before ?? after)?.mode !== SUBMODULE_MODE);
  const stamps = changes.map(({ path }) => stampOf(join(checkout, path)));
  const flags = [
    "--quiet",
    "--ff-only",
    "--no-squash",
    "--no-autostash",
    "--no-overwrite-ignore",
    "--no-verify-signatures",
  ];
  const result = await runGit(checkout, ["merge", ...flags, top], { ...WRITES, env: { GIT_REFLOG_ACTION: REASON } });
  const isCutShort =
    isDiskFull(result.errors) || /unable to write|cannot create directory|unable to create file/i.test(result.errors);
  if (result.ok || !isCutShort) return result;

  const written = changes.filter(({ path }, index) => stampOf(join(checkout, path)) !== stamps[index]);
  for (const { path } of written) removeFile(checkout, path);
  const input = asFields(written.filter(({ before }) => before).map(({ path }) => path));
  if (written.length > 0)
    await tryGit(
      checkout,
      ["--literal-pathspecs", "reset", "--quiet", onto, "--pathspec-from-file=-", "--pathspec-file-nul"],
      { ...WRITES, input: asFields(written.map(({ path }) => path)) },
    );
  await tryGit(checkout, ["checkout-index", "--force", "-z", "--stdin"], { ...WRITES, input });
  return result;
}
