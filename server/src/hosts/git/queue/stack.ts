// The second step of a landing: one commit for each task, stacked on the base in the queue's checkout.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { migrationAt, migrationClash } from "../../../planner";
import type { TaskFailure } from "../../../protocol/run";
import {
  type Candidate,
  type Change,
  type CommitFacts,
  type CommitHabit,
  commitMessagesOf,
  followsManifest,
  isLockfile,
  type SealedWork,
  type Work,
} from "../../../runner";
import { changesFromRoot, pathFromRoot, sortedByPath } from "../checkout";
import { statsOf } from "../files";
import { fieldsOf, git } from "../git";
import { changesBetween } from "../gitStatus";
import type { Hooks } from "../hooks";
import { namedPaths, pathFromTop, type Shell, type TaskView } from "../site";
import { applyPatch, treeChanges } from "../trees";
import { catchUp } from "../work/catchUp";
import { pathsOf } from "../work/inspect";
import { ignoredAmong } from "../worktrees/included";
import { changeNotes, readNotes } from "../worktrees/notes";
import { freshenSetup, type SetupOutcome, setupInputTest } from "../worktrees/setup";
import type { QueueCheckout } from "./checkout";
import { commitStaged, refusalOfAnyCommit } from "./commit";

export interface StackEntry {
  readonly key: string;
  readonly work: Work;
  readonly sealed: SealedWork;
  readonly task: TaskView;
  readonly commit: CommitFacts;
  /** Writes the plan's tick into the queue's checkout, and gives the paths from the top. */
  tick(top: string): Promise<string[]>;
  /** It is asked if a hook made the commit change other files. */
  judge(changes: Change[]): TaskFailure | undefined;
  readonly validations: readonly string[];
}

export interface Layer extends Candidate {
  readonly entry: StackEntry;
}

export interface Stack {
  readonly layers: Layer[];
  readonly refused: { key: string; failure: TaskFailure }[];
  /** Present if the top has no manifest, and could not be set up. */
  setupFailure?: TaskFailure;
}

export interface StackTerms {
  readonly queue: QueueCheckout;
  readonly baseTip: string;
  readonly hooks: Hooks;
  readonly habit: CommitHabit;
  readonly shell: Shell;
  /** By a task's key: the versions of its files, from the top, that the check wrote. */
  readonly rewrites?: ReadonlyMap<string, ReadonlyMap<string, Buffer>>;
}

/** An entry that only clashes with a lower one is in neither list: it must wait to see whether that one lands. */
export async function buildStack(terms: StackTerms, entries: readonly StackEntry[]): Promise<Stack> {
  const stack: Stack = { layers: [], refused: [] };
  await terms.queue.moveTo(terms.baseTip);
  let isSetUp = false;
  for (const entry of entries) {
    const onto = stack.layers.at(-1)?.commit ?? terms.baseTip;
    const outcome = await addLayer(terms, stack, entry, onto, isSetUp);
    isSetUp = outcome !== "waits" && "commit" in outcome;
    if (outcome === "waits") continue;
    if ("commit" in outcome) stack.layers.push(outcome);
    else stack.refused.push({ key: entry.key, failure: outcome });
  }
  // A set-up for an entry that was refused may have replaced that of the top.
  if (stack.layers.length > 0 && !isSetUp)
    stack.setupFailure = failureOf(await freshenSetup(terms.queue.site, terms.queue.worktree, terms.shell));
  return stack;
}

const failureOf = (outcome: SetupOutcome): TaskFailure | undefined =>
  "failure" in outcome ? outcome.failure : undefined;

async function addLayer(
  terms: StackTerms,
  stack: Stack,
  entry: StackEntry,
  onto: string,
  isSetUp: boolean,
): Promise<Layer | TaskFailure | "waits"> {
  const { queue, baseTip, hooks, habit } = terms;
  const { site } = queue;
  const { sealed } = entry;
  const own = sealed.changed.map((path) => pathFromTop(site.root, path));
  const merge = await applyPatch({ folder: queue.top }, sealed, onto);
  const clash = merge.isClean ? await migrationFailure(queue, onto, merge.tree, own) : undefined;
  if (!merge.isClean || clash) {
    if (onto !== baseTip) return "waits";
    const text = `It conflicts with ${site.base} in ${namedPaths(site, merge.files)}. Look at the result in its worktree.`;
    return (await catchUp(site, entry.work, entry.task)) ?? clash ?? { kind: "conflict", text };
  }

  await queue.widenTo(own);
  await queue.loadTree(merge.tree);
  const rewrites = [...(terms.rewrites?.get(entry.key) ?? [])];
  for (const [path, bytes] of rewrites) writeFileSync(join(queue.top, path), bytes);
  const changesSetup = own.some(setupInputTest(site)) || statsOf(join(queue.top, ".gitmodules")) !== undefined;
  if (!isSetUp || changesSetup || readNotes(queue.worktree).setupDigest === undefined) {
    const outcome = await freshenSetup(site, queue.worktree, terms.shell);
    if (outcome.kind === "failed") return setupFailure(terms, entry, onto, outcome.failure);
    stack.setupFailure = failureOf(outcome);
  }
  const lockfiles = await takeLockfiles(queue, own);
  const ticked = await entry.tick(queue.top);
  await queue.stage([...rewrites.map(([path]) => path), ...lockfiles, ...ticked]);
  const messages = commitMessagesOf(site.planFile, entry.commit, habit, sealed.subject);
  const refusal = await commitStaged(queue, hooks, messages, own);
  if (refusal) {
    await queue.startAfresh(onto);
    if (refusal.kind !== "commit") return refusal;
    if (onto !== baseTip) return "waits";
    const ofAnyCommit = await refusalOfAnyCommit(queue, hooks, refusal);
    return ofAnyCommit ?? (await catchUp(site, entry.work, entry.task)) ?? refusal;
  }

  const commit = await queue.head();
  if (hooks.has("pre-commit") || hooks.has("post-commit")) await queue.tidyUp(await queue.litter());
  const fromTop = (await changesBetween(queue.top, onto, commit)).filter(
    ({ path }) => own.includes(path) || !ticked.includes(path),
  );
  const changes = changesFromRoot(site.root, sortedByPath(fromTop));
  const isExpected = fromTop.every(({ path }) => own.includes(path) || lockfiles.includes(path));
  const stray = isExpected || !hooks.has("pre-commit") ? undefined : entry.judge(changes);
  if (!stray) return { key: entry.key, commit, changed: pathsOf(changes), entry };
  await queue.moveTo(onto);
  const added = pathsOf(fromTop).filter((path) => !own.includes(path));
  return { ...stray, text: `The pre-commit hook added ${namedPaths(site, added)} to the commit. ${stray.text}` };
}

/** The lockfiles that the set-up wrote, and whose manifest the task changed. They land with the task, unless ignored. */
async function takeLockfiles({ worktree }: QueueCheckout, own: readonly string[]): Promise<string[]> {
  const { made = {}, rewritten = {} } = readNotes(worktree);
  const written = Object.keys({ ...made, ...rewritten }).filter(
    (path) => isLockfile(path) && own.some((manifest) => followsManifest(path, manifest)),
  );
  const ignored = await ignoredAmong(worktree.top, written);
  const taken = written.filter((path) => !ignored.includes(path));
  const without = <Value>(record: Readonly<Record<string, Value>>) =>
    Object.fromEntries(Object.entries(record).filter(([path]) => !taken.includes(path)));
  if (taken.length > 0) changeNotes(worktree, { made: without(made), rewritten: without(rewritten) });
  return taken;
}

/** The agent can mend a set-up only if it passes without the task's changes. */
async function setupFailure(
  { queue, shell, baseTip }: StackTerms,
  { work, task }: StackEntry,
  onto: string,
  failure: TaskFailure,
): Promise<TaskFailure | "waits"> {
  const { site } = queue;
  await queue.startAfresh(onto);
  if ((await freshenSetup(site, queue.worktree, shell)).kind === "failed") return failure;
  if (onto !== baseTip) return "waits";
  const text = `With its changes, the set-up \`${site.setup}\` fails. Make it pass.`;
  return (await catchUp(site, work, task)) ?? { kind: "install", text, output: failure.output };
}

async function migrationFailure(
  { top, site }: QueueCheckout,
  onto: string,
  tree: string,
  own: readonly string[],
): Promise<TaskFailure | undefined> {
  if (!own.some((path) => migrationAt(path))) return undefined;
  const fromRoot = (path: string): string => pathFromRoot(site.root, path);
  const added = pathsOf((await treeChanges({ folder: top }, onto, tree)).filter(({ before }) => !before));
  const all = fieldsOf(await git(top, ["ls-tree", "-r", "-z", "--name-only", tree])).filter((path) =>
    migrationAt(path),
  );
  const clash = migrationClash(added.map(fromRoot), all.map(fromRoot));
  return clash && { kind: "conflict", text: clash.message };
}
