import { getHeapSpaceStatistics, setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

const YOUNG_GENERATION_BYTES = 16 * 2 ** 20;

/** Collect the old generation early: what piles up there is only the analyses of past keystrokes. */
const FRUGAL = "--no-allocation-site-pretenuring --heap-growing-percent=25 --incremental-marking-soft-trigger=20";

/**
 * Gives a function to call between two analyses, when the last one is garbage.
 *
 * A collection then has nothing to copy, and takes a fraction of the time of one in the middle of an analysis. V8
 * would also take the analyses for a reason to double its young generation: 120 MB for 1 MB of data. The flag that
 * bounds it counts only at launch, which other editors control, so its growth is switched off at our size instead.
 */
export function heapKeeper(): () => void {
  setFlagsFromString(`${FRUGAL} --expose-gc`);
  const collect = runInNewContext("globalThis.gc") as ((options: { type: "minor" }) => void) | undefined;
  let growthFactor: number | undefined;
  return () => {
    const young = getHeapSpaceStatistics().find((space) => space.space_name === "new_space");
    if (!young) return;
    const wanted = young.space_size < YOUNG_GENERATION_BYTES * 0.75 ? 2 : 1;
    if (wanted !== growthFactor) setFlagsFromString(`--semi-space-growth-factor=${(growthFactor = wanted)}`);
    if (young.space_used_size > young.space_available_size) collect?.({ type: "minor" });
  };
}
