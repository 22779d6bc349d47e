import type { Line } from "./lines";
import type { Box } from "./metrics";

/** How far the line swings out beside the cards. */
const REACH = 34;
/** It attaches this far above a card's bottom, clear of the arrows, which attach near the top. */
const RISE = 18;

/** The line of a conflict. It is laid over a finished layout, which therefore keeps no lane for it. */
export function conflictLine(one: Box, other: Box | undefined): Line {
  const right = ({ x, width }: Box) => x + width;
  const level = ({ y, height }: Box) => y + height - RISE;
  if (!other) {
    const handle = { x: right(one) + REACH * 0.75, y: level(one) };
    return { path: `M${right(one)} ${handle.y}H${handle.x}`, handle };
  }
  const [from, to] = one.x <= other.x ? [one, other] : [other, one];
  const start = right(from);
  const areStacked = to.x < start;
  const end = areStacked ? right(to) : to.x;
  const bend = areStacked ? Math.max(start, end) + REACH : (start + end) / 2;
  return {
    path: `M${start} ${level(from)}C${bend} ${level(from)} ${bend} ${level(to)} ${end} ${level(to)}`,
    handle: { x: (start + end + 6 * bend) / 8, y: (level(from) + level(to)) / 2 },
  };
}
