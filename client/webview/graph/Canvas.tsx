import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { SceneBuilder, type PlacedCard } from "../../../server/src/drawing/scene";
import type { Column, Edge, Graph } from "../../../server/src/protocol/preview";
import { Conflicts } from "../board/Conflicts";
import { mostUrgent, type TaskStatuses } from "../board/taskStatus";
import type { Board } from "../board/useBoard";
import { Icon, IconButton } from "../Icon";
import { CardView } from "./CardView";
import { Bands, Titles } from "./Columns";
import { ColumnStrip } from "./ColumnStrip";
import { cardAt, Connector } from "./Connector";
import { edgeKey, Edges, Legend } from "./Edges";
import { measureOnScreen } from "./measure";
import { cardTowards, idsIn, relatedCards, type Relation } from "./neighbours";
import { useViewport } from "./useViewport";

interface Props {
  readonly graph: Graph;
  /** What is shown. Pan and zoom are kept for as long as it stays the same. */
  readonly subject: string;
  readonly selected: string | undefined;
  readonly onSelect: (id: string | undefined) => void;
  /** A click or Enter, as opposed to moving the selection by arrow keys. */
  readonly onActivate: (id: string) => void;
  readonly found: readonly string[] | undefined;
  readonly folded: readonly string[];
  readonly onFold: (folded: readonly string[]) => void;
  readonly emphasize?: boolean;
  readonly captions?: Record<Relation, string>;
  readonly editing?: Editing | undefined;
  /** A plan has one whether or not it has a run. */
  readonly board?: Board & { readonly statuses: TaskStatuses; readonly cardIdOf: (task: string) => string };
}

export interface Editing {
  readonly connect: (from: string, to: string) => void;
  /** How to remove an edge, if it can be removed. */
  readonly removal: (edge: Edge) => { label: string; run: () => void } | undefined;
}

const ZOOM_STEP = 1.25;

export function Canvas(props: Props) {
  const { graph, subject, selected, onSelect, onActivate, found, folded, onFold, emphasize = true, editing } = props;
  const { board } = props;
  const [builder] = useState(() => new SceneBuilder(measureOnScreen(), { keepsLastRow: board !== undefined }));
  const scene = useMemo(() => builder.scene(graph, new Set(folded)), [builder, graph, folded]);
  const cards = useMemo(() => new Map(scene.cards.map((placed) => [placed.card.id, placed])), [scene]);
  const frame = useRef<HTMLDivElement>(null);
  const outer = scene.columns.filter(({ parent }) => !parent);
  const urgencyOf = (column: Column) => mostUrgent(column.cards.flatMap(idsIn).map((id) => board?.statuses.get(id)));
  // A board that is opened in the middle of a run shows the waves at work, not those that are done.
  const workBegins = board?.run && (outer.find(({ column }) => urgencyOf(column) !== "done")?.x ?? 0);
  const viewport = useViewport(frame, subject, scene, workBegins);
  const [pickedKey, pick] = useState<string>();
  const picked = pickedKey === undefined ? undefined : scene.edges.find(({ edge }) => edgeKey(edge) === pickedKey);
  const removal = picked && editing?.removal(picked.edge);

  // Delete must never remove an arrow that the person has moved on from.
  useLayoutEffect(() => {
    if (selected !== undefined) pick(undefined);
  }, [selected]);

  const current = selected === undefined ? undefined : cards.get(selected);
  const related =
    current &&
    relatedCards(
      current.card.id,
      scene.edges.map(({ edge }) => edge),
    );
  const matches = found && new Set(found);
  const lookOf = ({ card, parent, open }: PlacedCard) => {
    if (card === current?.card) return "selected";
    if (matches) return matches.has(card.id) ? "found" : "dimmed";
    const inside = parent === current?.card || (open && card === current?.parent);
    return related && (related.cards.get(card.id) ?? (inside ? undefined : "dimmed"));
  };

  const show = (placed?: PlacedCard) => placed && viewport?.show({ ...placed, height: placed.face.height });
  // Not on every new scene: typing must not move the view. Nor on mounting, which restores the view as it was left.
  useLayoutEffect(() => show(current ?? cards.get(found?.[0] ?? "")), [current?.card.id, found?.[0]]);

  const toggle = (id: string) => onFold(folded.includes(id) ? folded.filter((other) => other !== id) : [...folded, id]);
  const onClick = ({ target }: MouseEvent) => {
    if (!(target instanceof Element) || target.closest(".remove-edge, .card-actions, .conflict")) return;
    const id = cardAt(target);
    pick(target.closest<SVGElement>(".edge")?.dataset.edge);
    if (id === undefined) onSelect(undefined);
    else if (target.closest(".fold")) toggle(id);
    else onActivate(id);
  };

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const from = cards.get(cardAt(event.target) ?? "") ?? current;
    const next = from ? cardTowards(event.key, from, scene.cards) : event.key.startsWith("Arrow") && scene.cards[0];
    if (next) {
      onSelect(next.card.id);
      frame.current?.querySelectorAll<HTMLElement>(".face")[scene.cards.indexOf(next)]?.focus({ preventScroll: true });
    } else if (event.key === "Escape") {
      pick(undefined);
      onSelect(undefined);
    } else if (event.key === "Delete" || event.key === "Backspace") removal?.run();
    else if (event.key === "+" || event.key === "=") viewport?.zoomBy(ZOOM_STEP);
    else if (event.key === "-") viewport?.zoomBy(1 / ZOOM_STEP);
    else if (event.key === "0") viewport?.fit();
    else return;
    event.preventDefault();
  };

  const signOf = (column: Column) => {
    const urgent = urgencyOf(column);
    return (
      urgent &&
      urgent !== "waiting" && (
        <>
          <Icon name={urgent} />
          <span class="unseen">, {urgent}</span>
        </>
      )
    );
  };

  const inner = scene.columns.filter(({ parent }) => parent);
  const groups = scene.cards.filter(({ card }) => card.inner);
  const anyOpen = groups.some(({ open }) => open);
  return (
    <div class={editing ? "canvas editable" : "canvas"}>
      <div
        ref={frame}
        class="frame"
        role="group"
        aria-label="Graph. Arrow keys move between cards, and Enter shows a card's source."
        tabIndex={-1}
        onClick={onClick}
        onKeyDown={onKeyDown}
        onFocusIn={({ target }) => {
          if (target instanceof Element && target.matches(":focus-visible")) show(cards.get(cardAt(target) ?? ""));
        }}
      >
        <div class="world">
          <Bands columns={outer} />
          {scene.cards.map((placed) => {
            const look = lookOf(placed);
            return (
              <CardView
                key={placed.card.id}
                placed={placed}
                look={look}
                caption={look === "before" || look === "after" ? props.captions?.[look] : undefined}
                emphasis={emphasize && placed.card.emphasis ? graph.legend?.emphasis : undefined}
                tabbable={placed === (current ?? scene.cards[0])}
                status={board?.statuses.get(placed.card.id)}
                act={board?.act}
              />
            );
          })}
          <div class="inner-columns">
            <Bands columns={inner} />
            <Titles columns={inner} />
          </div>
          <Edges scene={scene} related={related} emphasize={emphasize} picked={picked} />
          <div class="column-titles">
            <Titles columns={outer} />
          </div>
          <div class="overlay">
            {board?.run && (
              <Conflicts run={board.run} cardOf={(id) => cards.get(board.cardIdOf(id))} onGoTo={onActivate} />
            )}
            {removal && (
              <div
                class="remove-edge"
                style={{
                  left: `${picked.origin.x + picked.handle.x}px`,
                  top: `${picked.origin.y + picked.handle.y}px`,
                }}
              >
                <IconButton icon="close" label={removal.label} onClick={removal.run} />
              </div>
            )}
            {editing && viewport && (
              <Connector frame={frame} viewport={viewport} cards={cards} onConnect={editing.connect} />
            )}
          </div>
        </div>
      </div>
      <div class="canvas-footer">
        <Legend graph={graph} scene={scene} emphasize={emphasize} />
        {viewport && <ColumnStrip columns={outer} viewport={viewport} signOf={board?.run && signOf} />}
        <div class="zoom" role="group" aria-label="View">
          {groups.length > 0 && (
            <IconButton
              icon={anyOpen ? "fold" : "unfold"}
              label={anyOpen ? "Collapse all" : "Expand all"}
              onClick={() => onFold(anyOpen ? [...new Set([...folded, ...groups.map(({ card }) => card.id)])] : [])}
            />
          )}
          <IconButton icon="minus" label="Zoom out" onClick={() => viewport?.zoomBy(1 / ZOOM_STEP)} />
          <IconButton icon="plus" label="Zoom in" onClick={() => viewport?.zoomBy(ZOOM_STEP)} />
          <IconButton icon="fit" label="Fit to view" onClick={() => viewport?.fit()} />
        </div>
      </div>
    </div>
  );
}
