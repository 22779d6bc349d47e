// Turns ordered slots into boxes.
import { largest, nth } from "../base/collections";
import { LOOP, port, traceLines, type Line } from "./lines";
import { COLUMN, type Box, type Size } from "./metrics";
import { assignSlots, type Shape, type Slot } from "./slots";

export interface Arrangement extends Size {
  readonly columns: readonly Box[];
  readonly cards: readonly Box[];
  readonly lines: readonly Line[];
}

/** A column that starts any lower looks empty in a small pane. */
const MOST_DROP = 220;

const gapBetween = (above: Slot | undefined, below: Slot): number =>
  !above ? 0 : above.isLane || below.isLane ? COLUMN.laneGap : COLUMN.cardGap;
const heightOf = (column: readonly Slot[]): number =>
  column.reduce((height, slot, row) => height + gapBetween(column[row - 1], slot) + slot.height, 0);

export function arrange(shape: Shape): Arrangement {
  const slots = assignSlots(shape);
  const { cards, columns, routes } = slots;
  const bottom = COLUMN.header + largest(columns.map(heightOf));
  for (const column of columns) stack(column, bottom);

  let right = 0;
  const boxes = columns.map((column, index): Box => {
    const x = index === 0 ? 0 : right + gutterBefore(column);
    const width = largest(column.map((slot) => slot.width)) + 2 * COLUMN.padding;
    right = x + width;
    return { x, y: 0, width, height: bottom + COLUMN.padding };
  });
  const left = (slot: Slot) => nth(boxes, slot.column).x + COLUMN.padding;
  const loopsAtEnd = routes.some((route) => route.every(({ column }) => column === columns.length - 1));

  return {
    width: right + (loopsAtEnd ? LOOP : 0),
    height: bottom + COLUMN.padding,
    columns: boxes,
    cards: cards.map((slot) => ({ x: left(slot), y: slot.y, width: slot.width, height: slot.height })),
    lines: traceLines(shape.links, slots, boxes),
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
