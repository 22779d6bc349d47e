// What the commands that know a run have in common.
import { existsSync } from "node:fs";
import { Refusal } from "../../base/refusal";
import { normalizeId } from "../../planner";
import { worktreeOf } from "../git/repository";
import type { RunTarget } from "../runs";
import { findReadableRun } from "../runs/openRun";
import { endedRuns, storedRuns, unreadableRuns } from "../runs/store";
import { type PlanFlags, STDIN } from "./input";

/** The exit status for trouble in a run. */
export const TROUBLE = 1;

export function targetOf(
  file: string | undefined,
  { list, root, cap, maxTasks, assumeDisjoint, parallel }: PlanFlags,
): RunTarget {
  if (file === STDIN) throw new Refusal("A run belongs to a task file, so it cannot be read from standard input.");
  return { file, list, root, planOptions: { cap, maxTasks, assumeDisjoint, parallel } };
}

/** Where a run has begun, FILE may be left out, so the first word may be an id. `mostIds` is how many the command takes. */
export function splitFileFromIds(
  words: readonly (string | undefined)[],
  mostIds: number,
  { mayHaveEnded = false } = {},
): { file?: string; ids: string[] } {
  const given = words.filter((word) => word !== undefined);
  const [first, ...rest] = given;
  return first === undefined || (given.length <= mostIds && !isFile(first, mayHaveEnded))
    ? { ids: given }
    : { file: first, ids: rest };
}

function isFile(word: string, mayHaveEnded: boolean): boolean {
  const worktree = worktreeOf(".");
  if (word === STDIN || !worktree) return true;
  const runs = storedRuns(worktree.commonFolder);
  const [lastEnded] = runs.length === 0 && mayHaveEnded ? endedRuns(worktree.commonFolder) : [];
  if (runs.length + unreadableRuns(worktree.commonFolder).length === 0 && !lastEnded) return true;
  const entries = [...runs, ...(lastEnded ? [lastEnded] : [])].flatMap(({ journal }) => [...journal.tasks.values()]);
  const isKnownId = entries.some(({ id }) => id === normalizeId(word));
  return (
    runs.some(({ journal }) => findReadableRun({ file: word, list: journal.list })) ||
    (!isKnownId && (existsSync(word) || /\.(md|jsonl?)$/i.test(word)))
  );
}

/** A signal that Ctrl+C, a kill or a closed terminal aborts. The process then ends by itself, once its children have. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"] as const)
    process.on(name, () =>
      controller.abort(new Refusal("Stopped. The work stays, and the same command goes on from here.")),
    );
  return controller.signal;
}
