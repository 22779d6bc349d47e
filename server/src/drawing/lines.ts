// The path of each edge. A line bends only in the gutters between columns, so it can never cross a card.
import { groupBy, nth } from "../base/collections";
import type { EdgeStyle } from "../protocol/preview";
import { COLUMN, type Box, type Point } from "./metrics";
import type { ShapeEdge, Slot, Slots } from "./slots";

export interface Line {
  /** SVG path data. */
  readonly path: string;
  /** A point on the line, clear of all cards. */
  readonly handle: Point;
}

/** A level part of a line. A curve joins each to the next. */
interface Stretch {
  readonly start: number;
  readonly finish: number;
  readonly y: number;
}

/** How far below a card's top each style attaches, so that one style never hides another. */
const PORT: Record<EdgeStyle, number> = { solid: 26, broken: 26, dashed: 40, dotted: 40 };
/** How far an edge between two cards of one column swings out. */
export const LOOP = 34;
/** Edges without lanes run between the column titles and the cards. */
const RAIL = COLUMN.header - 4;
/** From this many lines on, an all-to-all web is drawn through one point. */
const WEB = 9;

export const port = (slot: Slot, style: EdgeStyle): number => (slot.isLane ? 0 : PORT[style]);

export function traceLines(
  links: readonly ShapeEdge[],
  { cards, columns, routes }: Slots,
  boxes: readonly Box[],
): Line[] {
  const before = (slot: Slot) => nth(boxes, slot.column).x;
  const after = (slot: Slot) => before(slot) + nth(boxes, slot.column).width;
  const exit = (slot: Slot) => before(slot) + COLUMN.padding + slot.width;
  const junctions = new Map(columns.flatMap(junctionsBefore));

  return links.map(({ style, ...link }, index) => {
    const [from, to, route] = [nth(cards, link.from), nth(cards, link.to), nth(routes, index)];
    const level = (slot: Slot) => slot.y + port(slot, style);
    // It leaves below where it arrives, which keeps the two halves of a cycle apart.
    if (from.column === to.column)
      return loop({ x: exit(from), y: level(from) + 14 }, { x: exit(to), y: level(to) }, after(from));

    const stretches = route.flatMap((slot, step): Stretch[] => {
      const previous = route[step - 1];
      const finish = step === route.length - 1 ? before(slot) + COLUMN.padding : after(slot);
      if (!previous) return [{ start: exit(slot), finish, y: level(slot) }];
      const own = { start: before(slot), finish, y: level(slot) };
      if (previous.column < slot.column - 1) {
        return [{ start: after(previous) + COLUMN.gutter, finish: before(slot) - COLUMN.gutter, y: RAIL }, own];
      }
      const [x, y] = [(after(previous) + before(slot)) / 2, style === "solid" ? junctions.get(slot) : undefined];
      return y === undefined ? [own] : [{ start: x, finish: x, y }, own];
    });
    if (from.column < to.column) return join(stretches);
    return join(stretches.reverse().map(({ start, finish, y }) => ({ start: finish, finish: start, y })));
  });
}

/** Where several slots all wait for the same several, as one phase does for the last, one junction says it all. */
function junctionsBefore(column: readonly Slot[]): [Slot, number][] {
  const sources = (slot: Slot) => [...slot.inputs].flatMap(([input, style]) => (style === "solid" ? input : []));
  const key = (slot: Slot) =>
    sources(slot)
      .map(({ y }) => y)
      .sort()
      .join();
  return [...groupBy(column, key).values()].flatMap((targets) => {
    const inputs = sources(nth(targets, 0));
    if (inputs.length < 2 || targets.length < 2 || inputs.length * targets.length < WEB) return [];
    // Near the top of a tall web, where a small pane shows it.
    const ends = [...inputs.toSorted((a, b) => a.y - b.y).slice(0, 5), ...targets.slice(0, 5)];
    const y = Math.round(ends.reduce((sum, end) => sum + end.y + port(end, "solid"), 0) / ends.length);
    return targets.map((target): [Slot, number] => [target, y]);
  });
}

function loop(from: Point, to: Point, side: number): Line {
  const reach = side + LOOP;
  return {
    path: `M${from.x} ${from.y}H${side}C${reach} ${from.y} ${reach} ${to.y} ${side} ${to.y}H${to.x}`,
    handle: { x: (side + 3 * reach) / 4, y: (from.y + to.y) / 2 },
  };
}

function join(stretches: readonly Stretch[]): Line {
  let handle: Point = { x: 0, y: 0 };
  const steps = stretches.map(({ start, finish, y }, index) => {
    const previous = stretches[index - 1];
    if (!previous) return `M${start} ${y}H${finish}`;
    const middle = (previous.finish + start) / 2;
    handle = { x: middle, y: (previous.y + y) / 2 };
    return previous.y === y ? `H${finish}` : `C${middle} ${previous.y} ${middle} ${y} ${start} ${y}H${finish}`;
  });
  return { path: steps.join(""), handle };
}
