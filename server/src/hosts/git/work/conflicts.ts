import { unique } from "../../../base/collections";
import { remember } from "../../../base/memo";
import type { RunConflict } from "../../../protocol/run";
import { type Change, couldConflict } from "../../../runner";
import { pathFromRoot } from "../checkout";
import { changesBetween } from "../gitStatus";
import { applyPatch, mergeCommits } from "../trees";
import type { InspectedWork, Inspection } from "./inspect";

/** Trial merges of each piece of work with the base, and of each pair whose changes could meet. `works` is by key. */
export async function findConflicts(
  { site, baseTip }: Inspection,
  works: ReadonlyMap<string, InspectedWork>,
): Promise<RunConflict[]> {
  const baseChanges = new Map<string, Promise<Change[]>>();
  const sideOf = async ([key, work]: [string, InspectedWork]) => {
    const { since, changes, unresolved } = work;
    const read = async () => (since === baseTip ? [] : changesBetween(site.anyFolder, since, baseTip, work.store()));
    const meetsBase = couldConflict(changes, await remember(baseChanges, since, read));
    const merge = meetsBase
      ? await applyPatch(work.store(), { since, commit: await work.commit() }, baseTip)
      : undefined;
    return { key, work, meetsBase, withBase: unique([...unresolved, ...(merge?.files ?? [])]) };
  };
  const sides = await Promise.all(
    [...works].filter(([, { changes, unresolved }]) => changes.length + unresolved.length > 0).map(sideOf),
  );

  const conflicts: RunConflict[] = sides.map(({ key, withBase }) => ({ tasks: [key], files: withBase }));
  for (const [index, ours] of sides.entries()) {
    const pairs = sides.slice(index + 1).map(async (theirs) => {
      // The base may have renamed a file between the commits from which the two set out.
      const mayMeetThroughBase = ours.work.since !== theirs.work.since && (ours.meetsBase || theirs.meetsBase);
      if (!mayMeetThroughBase && !couldConflict(ours.work.changes, theirs.work.changes)) return [];
      const { files } = await mergeCommits(ours.work.store(), await ours.work.commit(), await theirs.work.commit());
      // One of the two may carry newer commits of the base. A conflict with those is not a conflict with that task.
      const isTheBases = (file: string): boolean =>
        [ours, theirs].some(({ withBase }) => withBase.includes(file)) &&
        ![ours, theirs].every(({ work }) => work.changes.some(({ path }) => path === file));
      return { tasks: [ours.key, theirs.key], files: files.filter((file) => !isTheBases(file)) };
    });
    conflicts.push(...(await Promise.all(pairs)).flat());
  }
  return conflicts
    .filter(({ files }) => files.length > 0)
    .map(({ tasks, files }) => ({ tasks, files: files.map((path) => pathFromRoot(site.root, path)) }));
}
