import type { PlacedCard } from "../../../server/src/drawing/scene";
import type { Card, Edge } from "../../../server/src/protocol/preview";

export type Relation = "before" | "after";

export interface RelatedCards {
  readonly cards: ReadonlyMap<string, Relation>;
  readonly edges: ReadonlyMap<Edge, Relation>;
}

/** All that leads to a card and all that follows from it. Dashed and dotted edges count only where they touch it. */
export function relatedCards(id: string, all: readonly Edge[]): RelatedCards | undefined {
  const cards = new Map<string, Relation>();
  const edges = new Map<Edge, Relation>();
  for (const [relation, near, far] of [
    ["before", "to", "from"],
    ["after", "from", "to"],
  ] as const) {
    const touching = new Map<string, Edge[]>(all.map((edge) => [edge[near], []]));
    for (const edge of all) touching.get(edge[near])?.push(edge);
    const reached = new Set([id]);
    for (const card of reached) {
      for (const edge of touching.get(card) ?? []) {
        const carries = edge.style === "solid" || edge.style === "broken";
        if (carries) reached.add(edge[far]);
        if (!carries && card !== id) continue;
        edges.set(edge, relation);
        if (edge[far] !== id && !cards.has(edge[far])) cards.set(edge[far], relation);
      }
    }
  }
  // With nothing to light up, there is no reason to dim the rest.
  return edges.size > 0 ? { cards, edges } : undefined;
}

/** The card and all that are inside it. */
export const idsIn = (card: Card): string[] => [
  card.id,
  ...(card.inner?.graph.columns.flatMap(({ cards }) => cards.flatMap(idsIn)) ?? []),
];

/** Up and down follow the reading order; left and right go to the nearest card on that side. */
export function cardTowards(key: string, from: PlacedCard, cards: readonly PlacedCard[]): PlacedCard | undefined {
  const nearest = (side: readonly PlacedCard[]) =>
    side.toSorted(
      (a, b) => Math.abs(a.x - from.x) - Math.abs(b.x - from.x) || Math.abs(a.y - from.y) - Math.abs(b.y - from.y),
    )[0];
  const siblings = cards.filter(({ parent }) => parent === from.parent);
  switch (key) {
    case "ArrowDown":
      return cards[cards.indexOf(from) + 1];
    case "ArrowUp":
      return cards[cards.indexOf(from) - 1];
    case "ArrowRight":
      return (
        nearest(siblings.filter(({ x }) => x > from.x)) ?? nearest(cards.filter(({ x }) => x > from.x + from.width))
      );
    case "ArrowLeft":
      return nearest(siblings.filter(({ x }) => x < from.x)) ?? cards.find(({ card }) => card === from.parent);
    case "Home":
      return cards[0];
    case "End":
      return cards.at(-1);
    default:
      return undefined;
  }
}
