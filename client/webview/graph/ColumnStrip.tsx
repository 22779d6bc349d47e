import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { PlacedColumn } from "../../../server/src/drawing/scene";
import type { Column } from "../../../server/src/protocol/preview";
import type { Viewport } from "./viewport";

interface Props {
  readonly columns: readonly PlacedColumn[];
  readonly viewport: Viewport;
  /** A sign for what goes on in a column. */
  readonly signOf: ((column: Column) => ComponentChildren) | undefined;
}

/** A button for every column, for as long as some are out of sight. It marks those in sight. */
export function ColumnStrip({ columns, viewport, signOf }: Props) {
  // Numbers, so that a pan renders nothing until another column comes into sight.
  const [first, setFirst] = useState(0);
  const [last, setLast] = useState(Infinity);
  useLayoutEffect(
    () =>
      viewport.watch(() => {
        setFirst(columns.findIndex((column) => viewport.spans(column)));
        setLast(columns.findLastIndex((column) => viewport.spans(column)));
      }),
    [viewport, columns],
  );
  const strip = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const button = strip.current?.children[first];
    if (button instanceof HTMLElement) strip.current?.scrollTo(button.offsetLeft - strip.current.clientWidth / 3, 0);
  }, [first]);

  if (columns.length < 2 || (first === 0 && last >= columns.length - 1)) return null;
  return (
    <div ref={strip} class="column-strip" role="group" aria-label="Go to a column">
      {columns.map((placed, index) => {
        const { title, note } = placed.column;
        const [, word = "", rest = title] = /^(\S+ )(\d+)$/.exec(title) ?? [];
        return (
          <button
            type="button"
            class={first <= index && index <= last ? "in-sight" : undefined}
            title={note === undefined ? title : `${title}: ${note}`}
            onClick={() => viewport.centre(placed)}
          >
            <span class={index === 0 ? undefined : "unseen"}>{word}</span>
            {rest}
            {signOf?.(placed.column)}
          </button>
        );
      })}
    </div>
  );
}
