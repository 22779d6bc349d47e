import { largest, nth } from "../../base/collections";
import type { Summary } from "../../protocol/preview";
import type { Placement } from "../schedule/level";
import type { Plan } from "../schedule/plan";
import { plural } from "../../base/text/words";

export function summarize({ tasks, top, omissions }: Plan): Summary {
  const isCut = [...omissions.values()].some(({ reason }) => reason === "max_tasks");
  return {
    tasks: tasks.filter(({ parent }) => !parent).length,
    scheduled: top.waves.flat().length,
    waves: top.waves.length,
    widestWave: largest(top.waves.map((wave) => wave.length)),
    dependencyWaves: Math.min(top.dependencyDepth, top.waves.length),
    fewestPossible: !isCut && top.waves.length === top.floor,
  };
}

/** "5 tasks · 3 waves", or "3 of 4 tasks · 2 waves · 5 done" when some are left out and others finished. */
export function headline({ tasks, top }: Plan): string {
  const topLevel = tasks.filter(({ parent }) => !parent);
  const open = topLevel.filter(({ done }) => !done).length;
  const scheduled = top.waves.reduce((count, wave) => count + wave.length, 0);
  const count = `${scheduled < open ? `${scheduled} of ` : ""}${plural(open, "task")}`;
  const done = open < topLevel.length ? ` · ${topLevel.length - open} done` : "";
  return `${count} · ${plural(top.waves.length, "wave")}${done}`;
}

/** One task from each wave, each held back by the one before it: the chain that makes the plan as long as it is. */
export function criticalPath({ top, placements }: Plan): Placement[] {
  const previous = ({ reason, wave }: Placement): Placement | undefined => {
    if (reason.kind === "dependency") return placements.get(reason.dependency.to);
    return reason.kind === "lock" ? placements.get(reason.rival) : top.waves[wave - 1]?.[0];
  };
  // Of the chains that reach the last wave, the one with the most dependencies is the hardest to shorten.
  const dependencies = new Map<Placement | undefined, number>();
  const countOf = (placement: Placement | undefined): number => dependencies.get(placement) ?? 0;
  for (const placement of top.waves.flat()) {
    dependencies.set(placement, countOf(previous(placement)) + Number(placement.reason.kind === "dependency"));
  }
  if (top.waves.length === 0) return [];
  const path: Placement[] = [];
  const last = nth(top.waves, top.waves.length - 1).reduce((a, b) => (countOf(b) > countOf(a) ? b : a));
  for (let step: Placement | undefined = last; step; step = previous(step)) path.push(step);
  return path.reverse();
}
