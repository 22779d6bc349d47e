import { unique } from "../../base/collections";
import { couldConflict } from "../../runner";
import type { RunConflict } from "../../protocol/run";
import { pathFromRoot } from "./checkout";
import type { Inspection } from "./inspection";
import type { InspectedWork } from "./inspectWork";
import { trialMerge } from "./trialMerge";

/** Trial merges of each piece of work with the base, and of each pair whose changes could meet. `works` is by key. */
export async function findConflicts(
  context: Inspection,
  works: ReadonlyMap<string, InspectedWork>,
): Promise<RunConflict[]> {
  const { run, baseTip, scratch } = context;
  const filesInConflict = async (work: InspectedWork, other: string | undefined): Promise<string[]> => {
    const own = await work.snapshot?.();
    if (own === undefined || other === undefined) return [];
    const { files } = await trialMerge(work.worktree?.top ?? run.checkout, own, other, scratch);
    return files.map((path) => pathFromRoot(run.root, path));
  };

  const sides = await Promise.all(
    [...works]
      .filter(([, { isMerged, changes, unresolved }]) => !isMerged && changes.length + unresolved.length > 0)
      .map(async ([key, work]) => {
        const meetsBase = couldConflict(work.changes, await context.baseChangesSince(work.since ?? baseTip));
        const withBase = unique([...work.unresolved, ...(meetsBase ? await filesInConflict(work, baseTip) : [])]);
        return { key, work, meetsBase, withBase };
      }),
  );
  const conflicts: RunConflict[] = sides.map(({ key, withBase }) => ({ tasks: [key], files: withBase }));
  for (const [index, ours] of sides.entries()) {
    const pairs = sides.slice(index + 1).map(async (theirs) => {
      // The base may have renamed a file between the commits from which the two set out.
      const mayMeetThroughBase = ours.work.since !== theirs.work.since && (ours.meetsBase || theirs.meetsBase);
      if (!mayMeetThroughBase && !couldConflict(ours.work.changes, theirs.work.changes)) return [];
      const files = await filesInConflict(ours.work, await theirs.work.snapshot?.());
      // One of the two may carry newer commits of the base. A conflict with those is not a conflict with that task.
      const isTheBases = (file: string): boolean =>
        [ours, theirs].some(({ withBase }) => withBase.includes(file)) &&
        ![ours, theirs].every(({ work }) => work.changes.some(({ path }) => path === file));
      return { tasks: [ours.key, theirs.key], files: files.filter((file) => !isTheBases(file)) };
    });
    conflicts.push(...(await Promise.all(pairs)).flat());
  }
  return conflicts.filter(({ files }) => files.length > 0);
}
