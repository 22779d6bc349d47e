// Takes landed tasks back, through the queue.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { applyPatch as applyTextPatch, structuredPatch } from "diff";
import { quote } from "../../../base/text/words";
import type { TaskFailure } from "../../../protocol/run";
import { type Candidate, type PassedStack, revertMessageOf } from "../../../runner";
import { pathFromRoot } from "../checkout";
import { git } from "../git";
import { hooksOf } from "../hooks";
import { namedPaths, type Site } from "../site";
import { applyPatch, blobBytes, commitTree, treeChanges } from "../trees";
import { pathsOf } from "../work/inspect";
import { freshenSetup } from "../worktrees/setup";
import type { CheckTerms } from "./check";
import { QueueCheckout } from "./checkout";
import { runInQueue } from "./commands";
import { commitStaged } from "./commit";

export interface LandedTask {
  readonly key: string;
  readonly id: string;
  readonly commit: string;
}

export type CheckedReverts =
  { readonly kind: "passed"; readonly stack: PassedStack } | { readonly kind: "failed"; readonly failure: TaskFailure };

/** `landed` has the newest first. */
export const checkReverts = (
  site: Site,
  landed: readonly LandedTask[],
  { check, shell, signal }: CheckTerms,
): Promise<CheckedReverts> =>
  QueueCheckout.use(site, signal, async (queue, baseTip) => {
    const failed = (failure: TaskFailure): CheckedReverts => ({ kind: "failed", failure });
    const hooks = await hooksOf(site);
    const candidates: Candidate[] = [];
    for (const task of landed) {
      const onto = await queue.head();
      const conflict = await stageRevert(queue, task, onto);
      const setup = conflict ? undefined : await freshenSetup(site, queue.worktree, shell);
      const subject = (
        await git(queue.top, ["log", "-1", "--no-show-signature", "--format=%s", task.commit, "--"])
      ).trim();
      const failure =
        conflict ??
        (setup?.kind === "failed"
          ? setup.failure
          : await commitStaged(queue, hooks, revertMessages(subject, task.commit), []));
      if (failure) {
        await queue.startAfresh(baseTip);
        return failed(failure);
      }
      const commit = await queue.head();
      const changed = pathsOf(await treeChanges({ folder: queue.top }, onto, commit));
      candidates.push({ key: task.key, commit, changed: changed.map((path) => pathFromRoot(site.root, path)) });
    }
    const result = await runInQueue(queue, check ? [{ command: check }] : [], shell);
    if (!result.failed) return { kind: "passed", stack: { onto: baseTip, candidates, isChecked: Boolean(check) } };
    const text = `Without that work, the check \`${check}\` ${result.failed.ending}, so nothing was undone. Revert it by hand, and mend what needs it.`;
    return failed({ kind: "check", text, output: result.failed.output });
  });

function revertMessages(subject: string, commit: string): string[] {
  const message = revertMessageOf(subject, commit);
  return [message, ...["revert", "chore"].map((type) => message.replace(/^.*/, () => `${type}: undo "${subject}"`))];
}

async function stageRevert(
  queue: QueueCheckout,
  { id, commit }: LandedTask,
  onto: string,
): Promise<TaskFailure | undefined> {
  const { site, top } = queue;
  const store = { folder: top };
  const inverse = await commitTree(store, `${commit}^^{tree}`, [commit], "Trial");
  const merge = await applyPatch(store, { since: commit, commit: inverse }, onto);
  const unticked = new Map<string, string>();
  // The ticks of two tasks stand on neighbouring lines, which git takes for a conflict.
  for (const path of merge.files.filter((file) => site.planFiles.includes(file))) {
    const versions = await Promise.all([commit, inverse, onto].map((each) => blobBytes(store, `${each}:${path}`)));
    const [ticked = "", open = "", current = ""] = versions.map((bytes) => bytes?.toString("latin1"));
    const text = applyTextPatch(current, structuredPatch(path, path, ticked, open, "", "", { context: 0 }));
    if (text !== false && !versions.includes(undefined)) unticked.set(path, text);
  }
  const files = merge.files.filter((path) => !unticked.has(path));
  if (files.length > 0) {
    const text = `${namedPaths(site, files)} has changed again since ${quote(id)} landed, so nothing was undone. Run "git revert ${commit.slice(0, 12)}" and resolve the conflict.`;
    return { kind: "conflict", text };
  }
  await queue.loadTree(merge.tree);
  for (const [path, text] of unticked) writeFileSync(join(top, path), text, "latin1");
  await queue.stage([...unticked.keys()]);
  return undefined;
}
