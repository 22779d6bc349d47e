// Decides what stands where in each column: the cards, and between them a lane for each edge that passes through.
import { decrossTwoLayer, graph, sugifyLayer, twolayerAgg, twolayerGreedy } from "d3-dag";
import type { EdgeStyle } from "../protocol/preview";
import type { Size } from "./metrics";

/** A graph without its words. A link names its cards by their position, counted down each column in turn. */
export interface Shape {
  readonly columns: readonly (readonly Size[])[];
  readonly links: readonly ShapeEdge[];
}

export interface ShapeEdge {
  readonly from: number;
  readonly to: number;
  readonly style: EdgeStyle;
}

export interface Slot extends Size {
  readonly column: number;
  readonly isLane: boolean;
  /** The slots in the column before that lead here. */
  readonly inputs: Map<Slot, EdgeStyle>;
  y: number;
}

export interface Slots {
  readonly cards: readonly Slot[];
  readonly columns: readonly Slot[][];
  /** For each link its slots, left to right. Just the two ends when it stays in a column or got no lanes. */
  readonly routes: readonly (readonly Slot[])[];
}

/** Lanes cost as much to order as cards. Past this many, the longest edges go over the top of the graph instead. */
const MOST_LANES = 1200;

/** Up to this many slots, swapping neighbours to save a last crossing is both quick and visible. */
const FEW_SLOTS = 120;

/** With more links than this for each slot, no order looks any tidier than another. */
const DENSE = 5;

const slot = (column: number, size?: Size): Slot => ({
  column,
  isLane: !size,
  width: size?.width ?? 0,
  height: size?.height ?? 0,
  inputs: new Map(),
  y: 0,
});

export function assignSlots(shape: Shape): Slots {
  const columns = shape.columns.map((sizes, column) => sizes.map((size) => slot(column, size)));
  const cards = columns.flat();
  const routes = shape.links.map(({ from, to }) =>
    [cards[from], cards[to]].filter((end) => end !== undefined).sort((a, b) => a.column - b.column),
  );
  addLanes(shape.links, routes, columns);
  routes.forEach((route, index) => {
    route.forEach((next, step) => {
      const previous = route[step - 1];
      if (previous?.column === next.column - 1) next.inputs.set(previous, shape.links[index]?.style ?? "solid");
    });
  });
  return { cards, columns: untangle(columns), routes };
}

/** Edges of one style that leave one card, or reach one card, share their lanes: a trunk says the same with less ink. */
function addLanes(links: readonly ShapeEdge[], routes: Slot[][], columns: Slot[][]): void {
  const long = links
    .flatMap(({ from, to, style }, index) => {
      const route = routes[index] ?? [];
      const [first = 0, last = 0] = route.map(({ column }) => column);
      return last - first > 1 ? [{ route, first, last, out: `${from}>${style}`, in: `${style}>${to}` }] : [];
    })
    .sort((a, b) => a.last - a.first - (b.last - b.first));
  const uses = new Map<string, number>();
  for (const trunk of long.flatMap((edge) => [edge.out, edge.in])) uses.set(trunk, (uses.get(trunk) ?? 0) + 1);

  const lanes = new Map<string, Slot>();
  for (const edge of long) {
    if (lanes.size + edge.last - edge.first > MOST_LANES) break;
    const trunk = (uses.get(edge.in) ?? 0) > (uses.get(edge.out) ?? 0) ? edge.in : edge.out;
    for (let column = edge.first + 1; column < edge.last; column++) {
      let lane = lanes.get(`${trunk}@${column}`);
      if (!lane) {
        lanes.set(`${trunk}@${column}`, (lane = slot(column)));
        columns[column]?.push(lane);
      }
      edge.route.splice(-1, 0, lane);
    }
  }
}

/** Starts from the given order and keeps it unless another has fewer crossings. Cards without edges come last. */
function untangle(columns: Slot[][]): Slot[][] {
  const slots = columns.flat();
  const linked = new Set(slots.flatMap((next) => (next.inputs.size > 0 ? [next, ...next.inputs.keys()] : [])));
  const links = slots.reduce((count, { inputs }) => count + inputs.size, 0);
  if (links === 0 || links > linked.size * DENSE) return columns;

  const dag = graph<Slot, undefined>();
  const nodes = new Map(slots.filter((each) => linked.has(each)).map((each) => [each, dag.node(each)]));
  // The library allows no empty layer.
  const used = [...new Set([...nodes.keys()].map(({ column }) => column))];
  const layerOf = new Map(used.map((column, layer) => [column, layer]));
  for (const [next, node] of nodes) {
    node.y = layerOf.get(next.column) ?? 0;
    for (const previous of next.inputs.keys()) nodes.get(previous)?.child(node);
  }
  const [layers] = sugifyLayer(dag, () => 1, 1, used.length, untangle);
  const slotOf = ({ data }: (typeof layers)[number][number]) => (data.role === "node" ? [data.node.data] : []);
  const given = new Map(slots.map((each, index) => [each, index]));
  const rank = (node: (typeof layers)[number][number]) => slotOf(node).map((each) => given.get(each))[0] ?? 0;
  for (const layer of layers) layer.sort((a, b) => rank(a) - rank(b));

  const decross = decrossTwoLayer().inits([]);
  if (linked.size <= FEW_SLOTS) decross.passes(8).order(twolayerGreedy().base(twolayerAgg()))(layers);
  else decross.passes(1).order(twolayerAgg())(layers);

  return columns.map((column, index) => [
    ...(layers[layerOf.get(index) ?? -1] ?? []).flatMap(slotOf),
    ...column.filter((each) => !linked.has(each)),
  ]);
}
