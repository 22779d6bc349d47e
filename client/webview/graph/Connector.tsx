import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Point } from "../../../server/src/drawing/metrics";
import type { PlacedCard } from "../../../server/src/drawing/scene";
import type { Viewport } from "./viewport";

export const cardAt = (target: EventTarget | null): string | undefined =>
  target instanceof Element ? target.closest<HTMLElement>(".card")?.dataset.id : undefined;

interface Props {
  readonly frame: RefObject<HTMLElement | null>;
  readonly viewport: Viewport;
  readonly cards: ReadonlyMap<string, PlacedCard>;
  readonly onConnect: (from: string, to: string) => void;
}

interface Drag {
  readonly from: string;
  readonly to: string | undefined;
  readonly pointer: Point;
}

/** A press that moves less than this is a click. */
const SLOP = 6;

/** The line that follows the pointer from one card to another. It alone renders during the drag. */
export function Connector({ frame, viewport, cards, onConnect }: Props) {
  const [drag, setDrag] = useState<Drag>();
  const connect = useRef(onConnect);
  connect.current = onConnect;

  useLayoutEffect(() => {
    const element = frame.current;
    const press = (down: PointerEvent) => {
      const from = cardAt(down.target);
      if (from === undefined || down.button !== 0 || down.pointerType === "touch") return;
      if (down.target instanceof Element && down.target.closest(".card-actions")) return;
      const gesture = new AbortController();
      const { signal } = gesture;
      let last: PointerEvent | undefined;
      const target = () => {
        const to = last && cardAt(document.elementFromPoint(last.clientX, last.clientY));
        return to === from ? undefined : to;
      };
      const tick = () => {
        if (signal.aborted || !last) return;
        viewport.follow(last);
        setDrag({ from, to: target(), pointer: viewport.locate(last) });
        requestAnimationFrame(tick);
      };
      const move = (event: PointerEvent) => {
        if (!last && Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) < SLOP) return;
        if (!last) requestAnimationFrame(tick);
        last = event;
      };
      const end = (event: Event) => {
        if (event instanceof KeyboardEvent && event.key !== "Escape") return;
        const to = target();
        gesture.abort();
        setDrag(undefined);
        if (event.type === "pointerup" && to !== undefined) connect.current(from, to);
      };
      addEventListener("pointermove", move, { signal });
      for (const type of ["pointerup", "pointercancel", "keydown"]) addEventListener(type, end, { signal });
    };
    element?.addEventListener("pointerdown", press);
    return () => element?.removeEventListener("pointerdown", press);
  }, [frame, viewport]);

  const from = drag && cards.get(drag.from);
  if (!from) return null;
  const to = drag.to === undefined ? undefined : cards.get(drag.to);
  const start = { x: from.x + from.width, y: from.y + 26 };
  const end = to ? { x: to.x, y: to.y + 26 } : drag.pointer;
  const bend = Math.max(30, Math.abs(end.x - start.x) / 2);
  return (
    <>
      <svg class="connector tone-picked" aria-hidden="true">
        {to && <rect x={to.x} y={to.y} width={to.width} height={to.height} rx="6" />}
        <path
          class="line"
          d={`M${start.x} ${start.y}C${start.x + bend} ${start.y} ${end.x - bend} ${end.y} ${end.x} ${end.y}`}
          marker-end="url(#arrow-picked)"
        />
      </svg>
      <div class="connector-hint" style={{ left: `${drag.pointer.x}px`, top: `${drag.pointer.y}px` }}>
        {to ? `${to.card.label} waits for ${from.card.label}` : `Drop on what must wait for ${from.card.label}`}
      </div>
    </>
  );
}
