import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { useRemembered } from "../useRemembered";

/** Its share of the height, in per cent. */
const SHARE = { least: 15, usual: 36, most: 80, step: 8 };

/** The region of Details. Below the graph, it has an edge that can be dragged. */
export function DetailsPane({ children }: { children: ComponentChildren }) {
  const [share, setShare] = useRemembered("detailsShare", "", SHARE.usual);
  const resize = (wanted: number) => setShare(Math.round(Math.max(SHARE.least, Math.min(SHARE.most, wanted))));
  const pane = useRef<HTMLDivElement>(null);
  return (
    <>
      <div
        class="sash"
        role="separator"
        aria-label="Height of Details"
        aria-valuenow={share}
        aria-valuemin={SHARE.least}
        aria-valuemax={SHARE.most}
        title="Drag to resize. Double-click to enlarge, and again to go back."
        tabIndex={0}
        onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
        onPointerMove={({ currentTarget, pointerId, clientY }) => {
          const whole = pane.current?.parentElement?.getBoundingClientRect();
          if (whole && currentTarget.hasPointerCapture(pointerId))
            resize((100 * (whole.bottom - clientY)) / whole.height);
        }}
        onDblClick={() => resize(share === SHARE.most ? SHARE.usual : SHARE.most)}
        onKeyDown={({ key }) => {
          if (key === "ArrowUp" || key === "ArrowDown") resize(share + (key === "ArrowUp" ? SHARE.step : -SHARE.step));
        }}
      />
      <div
        ref={pane}
        class="details"
        role="region"
        aria-label="Details"
        tabIndex={0}
        style={{ "--share": `${share}%` }}
      >
        {children}
      </div>
    </>
  );
}
