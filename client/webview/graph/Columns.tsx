import type { PlacedColumn } from "../../../server/src/drawing/scene";

const place = ({ x, y, width }: PlacedColumn) => ({ left: `${x}px`, top: `${y}px`, width: `${width}px` });

/** The bands behind the cards. */
export const Bands = ({ columns }: { columns: readonly PlacedColumn[] }) => (
  <>
    {columns.map((placed) => (
      <div
        class={placed.column.aside ? "band aside" : "band"}
        style={{ ...place(placed), height: `${placed.height}px` }}
      />
    ))}
  </>
);

/** Each card names its column to a screen reader, so the titles are for the eye alone. */
export const Titles = ({ columns }: { columns: readonly PlacedColumn[] }) => (
  <>
    {columns.map((placed) => (
      <div class={placed.column.aside ? "column-title aside" : "column-title"} style={place(placed)} aria-hidden="true">
        <b>{placed.column.title}</b>
        <span>{placed.column.note}</span>
      </div>
    ))}
  </>
);
