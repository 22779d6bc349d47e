import { getHeapSpaceStatistics, setFlagsFromString } from "node:v8";

const YOUNG_GENERATION_BYTES = 16 * 2 ** 20;

/** Collect the old generation early: what piles up there is only the analyses of past keystrokes. */
const FRUGAL = "--no-allocation-site-pretenuring --heap-growing-percent=25 --incremental-marking-soft-trigger=20";

let growthFactor: number | undefined;

/**
 * Call it as the work goes on. Each analysis lives until the next keystroke, which V8 takes for a reason to double its
 * young generation and to allocate in the old one: 120 MB for 1 MB of data. The flag that bounds the young
 * generation counts only at launch, which other editors control, so its growth is switched off at our size instead.
 */
export function keepHeapSmall(): void {
  if (growthFactor === undefined) setFlagsFromString(FRUGAL);
  const young = getHeapSpaceStatistics().find((space) => space.space_name === "new_space");
  const wanted = (young?.space_size ?? 0) < YOUNG_GENERATION_BYTES * 0.75 ? 2 : 1;
  if (wanted !== growthFactor) setFlagsFromString(`--semi-space-growth-factor=${(growthFactor = wanted)}`);
}
