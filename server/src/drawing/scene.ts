// A graph as it will be drawn: every column, card and edge of every level, in one system of coordinates.
import { nth } from "../base/collections";
import type { Card, Column, Edge, Graph } from "../protocol/preview";
import { arrange, type Arrangement } from "./arrange";
import type { Line } from "./lines";
import { CARD, type Box, type Point, type Size } from "./metrics";
import type { Shape } from "./slots";
import { wrap, type Font, type Measure } from "./wrap";

export interface Face {
  readonly title: readonly string[];
  readonly note: readonly string[];
  /** The height of the card's own text, without its inner graph. */
  readonly height: number;
}

export interface PlacedCard extends Box {
  readonly card: Card;
  readonly face: Face;
  readonly column: Column;
  readonly parent: Card | undefined;
  readonly open: boolean;
}

export interface PlacedColumn extends Box {
  readonly column: Column;
  readonly parent: Card | undefined;
}

export interface PlacedEdge extends Line {
  readonly edge: Edge;
  /** Where the line's own coordinates start. */
  readonly origin: Point;
}

export interface Scene extends Size {
  /** In reading order: column by column, top to bottom, a card before those inside it. */
  readonly cards: readonly PlacedCard[];
  readonly columns: readonly PlacedColumn[];
  readonly edges: readonly PlacedEdge[];
}

interface Level {
  readonly graph: Graph;
  readonly edges: readonly Edge[];
  readonly cards: readonly { card: Card; column: Column; face: Face; inner: Level | undefined }[];
  readonly arrangement: Arrangement;
}

const TEXT_WIDTH = CARD.width - 2 * CARD.padding;
/** A note is indented by its icon. */
export const NOTE_INDENT = 17;

/** Keeps what the last round used and nothing older, so memory follows the size of the graph. */
class LastRoundCache<T> {
  private previous = new Map<string, T>();
  private current = new Map<string, T>();

  get(key: string, compute: () => T): T {
    const value = this.current.get(key) ?? this.previous.get(key) ?? compute();
    this.current.set(key, value);
    return value;
  }

  endRound(): void {
    [this.previous, this.current] = [this.current, new Map<string, T>()];
  }
}

/** Lays out one graph as it changes. A level is arranged again only if a size or an edge in it changed. */
export class SceneBuilder {
  private readonly arrangements = new LastRoundCache<Arrangement>();
  private readonly lines = new LastRoundCache<string[]>();

  constructor(
    private readonly measure: Measure,
    /** `keepsLastRow` gives a row under the title even to a card that has nothing to put there yet. */
    private readonly options: { readonly keepsLastRow?: boolean } = {},
  ) {}

  scene(graph: Graph, folded: ReadonlySet<string> = new Set()): Scene {
    const level = this.level(graph, folded);
    this.arrangements.endRound();
    this.lines.endRound();
    const parts: Parts = { cards: [], columns: [], edges: [] };
    flatten(level, { x: 0, y: 0 }, undefined, parts);
    return { ...parts, width: level.arrangement.width, height: level.arrangement.height };
  }

  private level(graph: Graph, folded: ReadonlySet<string>): Level {
    const columns = graph.columns.map((column) =>
      column.cards.map((card) => ({
        card,
        column,
        face: this.face(card),
        inner: card.inner && !folded.has(card.id) ? this.level(card.inner.graph, folded) : undefined,
      })),
    );
    const cards = columns.flat();
    const positions = new Map(cards.map(({ card }, position) => [card.id, position]));
    const edges = graph.edges.filter(({ from, to }) => positions.has(from) && positions.has(to));
    const shape: Shape = {
      columns: columns.map((column) => column.map(({ card, face, inner }) => sizeOf(card, face, inner?.arrangement))),
      links: edges.map(({ from, to, style }) => ({
        from: positions.get(from) ?? 0,
        to: positions.get(to) ?? 0,
        style,
      })),
    };
    return { graph, edges, cards, arrangement: this.arrangements.get(JSON.stringify(shape), () => arrange(shape)) };
  }

  private face(card: Card): Face {
    const title = this.wrap(card.title, "title", TEXT_WIDTH);
    const note = this.wrap(card.note ?? "", "note", TEXT_WIDTH - NOTE_INDENT);
    const keepsRow = this.options.keepsLastRow && note.length === 0 && !card.inner;
    const rows = [
      Math.max(1, title.length) * CARD.titleLine,
      card.detail !== undefined || keepsRow ? CARD.smallLine : 0,
      card.recentRuns?.length ? CARD.smallLine : 0,
      note.length * CARD.smallLine,
    ].filter((height) => height > 0);
    const height = rows.reduce((sum, row) => sum + CARD.rowGap + row, CARD.smallLine + 2 * CARD.padding);
    return { title, note, height };
  }

  private wrap(text: string, font: Font, width: number): string[] {
    return this.lines.get(`${font} ${text}`, () => wrap(text, 3, (line) => this.measure(line, font) <= width));
  }
}

function sizeOf(card: Card, face: Face, inner: Size | undefined): Size {
  const height = face.height + (card.inner ? CARD.foldRow : 0);
  if (!inner) return { width: CARD.width, height };
  return { width: Math.max(CARD.width, inner.width + 2 * CARD.padding), height: height + inner.height + CARD.padding };
}

interface Parts {
  readonly cards: PlacedCard[];
  readonly columns: PlacedColumn[];
  readonly edges: PlacedEdge[];
}

const zip = <A, B>(left: readonly A[], right: readonly B[]): [A, B][] =>
  left.map((item, index) => [item, nth(right, index)]);

function flatten(level: Level, origin: Point, parent: Card | undefined, parts: Parts): void {
  const { graph, edges, cards, arrangement } = level;
  const moved = (box: Box): Box => ({ ...box, x: box.x + origin.x, y: box.y + origin.y });
  for (const [column, box] of zip(graph.columns, arrangement.columns))
    parts.columns.push({ ...moved(box), column, parent });
  for (const [edge, line] of zip(edges, arrangement.lines)) parts.edges.push({ ...line, edge, origin });
  const inOrder = zip(cards, arrangement.cards.map(moved)).sort(([, a], [, b]) => a.x - b.x || a.y - b.y);
  for (const [{ card, column, face, inner }, box] of inOrder) {
    parts.cards.push({ ...box, card, face, column, parent, open: inner !== undefined });
    if (inner) flatten(inner, { x: box.x + CARD.padding, y: box.y + face.height + CARD.foldRow }, card, parts);
  }
}
