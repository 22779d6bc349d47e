// The queue's own checkout: a commit, the included files and what the set-up made, and nothing that an agent left.
import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, rmSync } from "node:fs";
import { basename, dirname, join, posix } from "node:path";
import { unique } from "../../../base/collections";
import { Refusal } from "../../../base/refusal";
import { headOf, requireBaseTip } from "../branches";
import { isToolsOwn, removeFile } from "../files";
import { asFields, git, tryGit, WITHOUT_HOOKS, WRITES } from "../git";
import { readStatus, type StatusEntry } from "../gitStatus";
import { withLock } from "../locks";
import type { Worktree } from "../repository";
import type { Shell, Site } from "../site";
import { treeChanges } from "../trees";
import { copyIncludedFiles } from "../worktrees/included";
import { deleteWorktree, isComplete, makeWorktree } from "../worktrees/lifetime";
import { changeNotes, readNotes, valueAt, wasProvided } from "../worktrees/notes";
import { givePorts } from "../worktrees/ports";
import { isCutOff, ownWorktreeAt, registeredTopOf, repairWorktrees, worktreesFolderOf } from "../worktrees/registry";
import { freshenSetup, settleSetup } from "../worktrees/setup";

const gitFolderOfQueue = ({ commonFolder, folder }: Site): string =>
  join(commonFolder, "worktrees", `queue-${basename(folder)}`);

/** It stays where it was made, even if the repository has been renamed since. */
function queueTopOf(site: Site): string {
  const name = basename(gitFolderOfQueue(site));
  const registered = registeredTopOf(gitFolderOfQueue(site));
  return registered !== undefined && existsSync(registered) ? registered : join(worktreesFolderOf(site), name);
}

const branchOfQueue = (top: string): string => `refs/heads/orchplan-${basename(top)}`;

export class QueueCheckout {
  private constructor(
    readonly site: Site,
    readonly worktree: Worktree,
  ) {}

  /** Lends the checkout, at the base's tip. One check runs at a time in a repository, whichever run it belongs to. */
  static use<Result>(
    site: Site,
    signal: AbortSignal | undefined,
    action: (queue: QueueCheckout, baseTip: string) => Promise<Result>,
  ): Promise<Result> {
    const takeTurn = async (): Promise<Result> => {
      const baseTip = await requireBaseTip(site, site.base);
      const queue = new QueueCheckout(site, await openQueueWorktree(site, baseTip));
      const { worktree } = queue;
      const wasInterrupted = readNotes(worktree).isInUse;
      changeNotes(worktree, { isInUse: true });
      await settleSetup(worktree);
      if (wasInterrupted) {
        await queue.startAfresh(baseTip);
        await queue.run(["update-ref", "-d", branchOfQueue(queue.top)]);
      }
      await Promise.all([queue.moveTo(baseTip), givePorts(worktree), copyIncludedFiles(site, worktree, true)]);
      const result = await action(queue, baseTip);
      changeNotes(worktree, { isInUse: undefined });
      return result;
    };
    return withLock(site.commonFolder, "queue", takeTurn, signal);
  }

  get top(): string {
    return this.worktree.top;
  }

  /** Its last commit. */
  head(): Promise<string> {
    return headOf(this.worktree);
  }

  private run(args: readonly string[], input?: string): Promise<string> {
    return git(this.top, [...WITHOUT_HOOKS, "-c", "submodule.recurse=false", ...args], { ...WRITES, input });
  }

  /** Changes the index and the files, and leaves HEAD. What the set-up changed stays, unless it is in the way. */
  async loadTree(tree: string): Promise<void> {
    const args = [...WITHOUT_HOOKS, "read-tree", "--no-recurse-submodules", "-m", "-u", "HEAD", tree];
    if ((await tryGit(this.top, args, WRITES)).ok) return;
    changeNotes(this.worktree, { setupDigest: undefined, rewritten: undefined });
    await this.run(["read-tree", "--reset", "-u", tree]);
  }

  async moveTo(commit: string): Promise<void> {
    if ((await this.head()) === commit) return;
    await this.loadTree(commit);
    await this.run(["update-ref", "--no-deref", "HEAD", commit]);
  }

  /** Takes back all that was staged or written since the last commit, whoever did it. */
  async startAfresh(commit = "HEAD"): Promise<void> {
    const { rewritten = {}, setupDigest } = readNotes(this.worktree);
    changeNotes(this.worktree, {
      rewritten: undefined,
      setupDigest: Object.keys(rewritten).length > 0 ? undefined : setupDigest,
    });
    await this.run(["checkout", "--quiet", "--force", "--detach", commit]);
    await this.tidyUp(await this.litter());
  }

  /** What differs from the index, and is not the doing of the set-up. */
  async litter(): Promise<StatusEntry[]> {
    const notes = readNotes(this.worktree);
    const { entries } = await readStatus(this.worktree, { refreshesIndex: true });
    return entries.filter(({ path, isUntracked }) =>
      isUntracked ? !wasProvided(notes, path) : !valueAt(notes.rewritten, path),
    );
  }

  async tidyUp(litter: readonly StatusEntry[]): Promise<void> {
    if (litter.some(({ isStaged }) => isStaged)) {
      await this.run(["reset", "--quiet", "--mixed"]);
      return this.tidyUp(await this.litter());
    }
    for (const { path, isUntracked } of litter) if (isUntracked) removeFile(this.top, path);
    const tracked = litter.filter(({ isUntracked }) => !isUntracked).map(({ path }) => path);
    if (tracked.length > 0)
      await this.run(["checkout-index", "--force", "--index", "-z", "--stdin"], asFields(tracked));
  }

  async stage(paths: readonly string[]): Promise<void> {
    if (paths.length > 0) await this.run(["update-index", "--add", "--remove", "-z", "--stdin"], asFields(paths));
  }

  /** A sparse checkout would hide from the check what a task wrote outside it. */
  async widenTo(paths: readonly string[]): Promise<void> {
    if (!existsSync(join(this.worktree.gitFolder, "info", "sparse-checkout"))) return;
    const folders = unique(paths.map((path) => posix.dirname(path))).filter((folder) => folder !== ".");
    const args = [...WITHOUT_HOOKS, "sparse-checkout", "add", "--skip-checks", "--", ...folders];
    if (folders.length > 0) await tryGit(this.top, args, WRITES);
  }

  /** Hooks often ask for the branch's name, and fail on none. */
  async onBranch<Result>(action: () => Promise<Result>): Promise<Result> {
    const branch = branchOfQueue(this.top);
    await this.run(["update-ref", branch, await this.head()]);
    await this.run(["symbolic-ref", "HEAD", branch]);
    try {
      return await action();
    } finally {
      await this.run(["update-ref", "--no-deref", "HEAD", await this.head()]);
      await this.run(["update-ref", "-d", branch]);
    }
  }

  /** What was built from a file outlives it, and could pass the check in its place. Tools mind their own caches. */
  async readyForCheck(head: string): Promise<void> {
    const { lastChecked = head } = readNotes(this.worktree);
    const changes = await treeChanges({ folder: this.top }, lastChecked, head).catch(() => undefined);
    if (changes?.some(({ after }) => !after) ?? true) await this.forgetEarlierChecks(isToolsOwn);
    changeNotes(this.worktree, { lastChecked: head });
  }

  /** Deletes the ignored files that earlier checks left. */
  async forgetEarlierChecks(stays?: (path: string) => boolean): Promise<void> {
    const notes = readNotes(this.worktree);
    const copies = Object.keys(notes.copied ?? {});
    const { ignored = [] } = await readStatus(this.worktree, { listsIgnored: true });
    for (const path of ignored)
      if (!stays?.(path) && !wasProvided(notes, path) && !copies.some((copy) => copy.startsWith(path)))
        removeFile(this.top, path);
  }
}

async function openQueueWorktree(site: Site, baseTip: string): Promise<Worktree> {
  const top = queueTopOf(site);
  if (isCutOff(top)) await repairWorktrees(site);
  const existing = ownWorktreeAt(site, top);
  if (existing && isComplete(existing) && !existsSync(join(existing.gitFolder, "index.lock"))) return existing;
  // Nobody works here, so a checkout that a crash has damaged is made anew.
  rmSync(top, { recursive: true, force: true, maxRetries: 5 });
  const made = await makeWorktree(site, { worktree: top, branch: null }, baseTip);
  if ("kind" in made) throw new Refusal([made.text, made.output?.split("\n").at(-1)].filter(Boolean).join(" "));
  return made;
}

/** Makes the checkout and sets it up, so that the first landing need not wait for that. */
export const warmQueueCheckout = (
  site: Site,
  { shell, signal }: { shell: Shell; signal?: AbortSignal },
): Promise<void> =>
  QueueCheckout.use(site, signal, async ({ worktree }) => {
    await freshenSetup(site, worktree, shell);
  });

export async function removeQueueCheckout(site: Site): Promise<void> {
  const top = queueTopOf(site);
  if (isCutOff(top)) await repairWorktrees(site);
  const worktree = ownWorktreeAt(site, top);
  // A kill may have left git's note of it, or the folder around it.
  const hasRemains = existsSync(gitFolderOfQueue(site)) || existsSync(dirname(top));
  if (!worktree && (existsSync(top) || !hasRemains)) return;
  await withLock(site.commonFolder, "queue", async () => {
    if (worktree && readNotes(worktree).isInUse)
      await tryGit(site.anyFolder, ["update-ref", "-d", branchOfQueue(top)], WRITES);
    await deleteWorktree(site, top);
  });
}

/** Lends a checkout of a commit, with nothing else in it, and deletes it afterwards with all that was done there. */
export async function inScratchCheckout<Result>(
  site: Site,
  commit: string,
  use: (projectRoot: string) => Promise<Result>,
): Promise<Result> {
  const top = join(worktreesFolderOf(site), `review-${basename(site.folder)}-${randomBytes(3).toString("hex")}`);
  try {
    const made = await makeWorktree(site, { worktree: top, branch: null }, commit);
    if ("kind" in made) throw new Refusal(made.text);
    mkdirSync(join(top, site.root), { recursive: true });
    return await use(join(top, site.root));
  } finally {
    await deleteWorktree(site, top);
  }
}
