// Turns ordered slots into boxes and lines. A line bends only in a gutter, so it can never cross a card.
import { largest, nth } from "../collections";
import type { EdgeStyle } from "../protocol/preview";
import { COLUMN, type Box, type Point, type Size } from "./metrics";
import { assignSlots, type Link, type Shape, type Slot } from "./slots";

export interface Line {
  /** SVG path data. */
  readonly path: string;
  /** A point on the line, clear of all cards. */
  readonly handle: Point;
}

export interface Arrangement extends Size {
  readonly columns: readonly Box[];
  readonly cards: readonly Box[];
  readonly lines: readonly Line[];
}

/** How far below a card's top each style attaches, so that one style never hides another. */
const PORT: Record<EdgeStyle, number> = { solid: 26, broken: 26, dashed: 40, dotted: 40 };
const LOOP = 34;
/** A column that starts any lower looks empty in a small pane. */
const MOST_DROP = 220;
/** Edges without lanes run between the column titles and the cards. */
const RAIL = COLUMN.header - 4;

const port = (slot: Slot, style: EdgeStyle): number => (slot.isLane ? 0 : PORT[style]);
const gapBetween = (above: Slot | undefined, below: Slot): number =>
  !above ? 0 : above.isLane || below.isLane ? COLUMN.laneGap : COLUMN.cardGap;
const heightOf = (column: readonly Slot[]): number =>
  column.reduce((height, slot, row) => height + gapBetween(column[row - 1], slot) + slot.height, 0);

export function arrange(shape: Shape): Arrangement {
  const { cards, columns, routes } = assignSlots(shape);
  const bottom = COLUMN.header + largest(columns.map(heightOf));
  for (const column of columns) stack(column, bottom);

  let right = 0;
  const boxes = columns.map((column, index): Box => {
    const x = index === 0 ? 0 : right + gutterBefore(column);
    const width = largest(column.map((slot) => slot.width)) + 2 * COLUMN.padding;
    right = x + width;
    return { x, y: 0, width, height: bottom + COLUMN.padding };
  });
  const left = (slot: Slot) => (boxes[slot.column]?.x ?? 0) + COLUMN.padding;
  const end = (slot: Slot) => left(slot) + (boxes[slot.column]?.width ?? 0) - 2 * COLUMN.padding;
  const loopsAtEnd = routes.some((route) => route.every(({ column }) => column === columns.length - 1));

  return {
    width: right + (loopsAtEnd ? LOOP : 0),
    height: bottom + COLUMN.padding,
    columns: boxes,
    cards: cards.map((slot) => ({ x: left(slot), y: slot.y, width: slot.width, height: slot.height })),
    lines: shape.links.map((link, index) => trace(link, nth(routes, index), cards, left, end)),
  };
}

/** Stacks from the top. Where the column has room, a slot moves down until it is level with what leads to it. */
function stack(column: readonly Slot[], bottom: number): void {
  let top: number = COLUMN.header;
  let slack = Math.min(MOST_DROP, bottom - top - heightOf(column));
  column.forEach((slot, row) => {
    top += gapBetween(column[row - 1], slot);
    const levels = [...slot.inputs]
      .map(([input, style]) => input.y + port(input, style) - port(slot, style))
      .sort((a, b) => a - b);
    const drop = Math.min(slack, Math.max(0, (levels[(levels.length - 1) >> 1] ?? top) - top));
    slack -= drop;
    slot.y = top + drop;
    top = slot.y + slot.height;
  });
}

/** Steep curves need a wider gutter to be told apart. */
function gutterBefore(column: readonly Slot[]): number {
  const climb = largest(column.flatMap((slot) => [...slot.inputs.keys()].map(({ y }) => Math.abs(y - slot.y))));
  return Math.min(COLUMN.widestGutter, COLUMN.gutter + 8 * Math.floor(climb / 120));
}

type Side = (slot: Slot) => number;

function trace(link: Link, route: readonly Slot[], cards: readonly Slot[], left: Side, end: Side): Line {
  const [from, to] = [nth(cards, link.from), nth(cards, link.to)];
  const [first, last] = [nth(route, 0), nth(route, route.length - 1)];
  const level = (slot: Slot) => slot.y + port(slot, link.style);
  const exit = (slot: Slot) => left(slot) + slot.width;

  if (from.column === to.column) {
    // It leaves below where it arrives, which keeps the two halves of a cycle apart.
    const [start, finish, reach] = [level(from) + 12, level(to), end(from) + LOOP + COLUMN.padding];
    return {
      path: `M${exit(from)} ${start}H${end(from)}C${reach} ${start} ${reach} ${finish} ${end(to)} ${finish}H${exit(to)}`,
      handle: { x: (end(from) + 3 * reach) / 4, y: (start + finish) / 2 },
    };
  }

  // Level stretches, left to right. A curve joins each to the next.
  const stretches = route.map((slot) => ({
    start: slot === first ? exit(slot) : left(slot) - COLUMN.padding,
    finish: slot === last ? left(slot) : end(slot) + COLUMN.padding,
    y: level(slot),
  }));
  if (route.length <= last.column - first.column) {
    const margin = COLUMN.gutter + COLUMN.padding;
    stretches.splice(1, 0, { start: end(first) + margin, finish: left(last) - margin, y: RAIL });
  }
  const travelled =
    from === first
      ? stretches
      : stretches.reverse().map(({ start, finish, y }) => ({ start: finish, finish: start, y }));

  let handle: Point = { x: 0, y: 0 };
  const steps = travelled.map(({ start, finish, y }, index) => {
    const previous = travelled[index - 1];
    if (!previous) return `M${start} ${y}H${finish}`;
    const middle = (previous.finish + start) / 2;
    handle = { x: middle, y: (previous.y + y) / 2 };
    return previous.y === y ? `H${finish}` : `C${middle} ${previous.y} ${middle} ${y} ${start} ${y}H${finish}`;
  });
  return { path: steps.join(""), handle };
}
