// Pan and zoom. The transform is written straight to the page, so moving never renders the graph again.
import { select, type Selection } from "d3-selection";
import { zoom, zoomIdentity, zoomTransform, type D3ZoomEvent } from "d3-zoom";
import { COLUMN, type Box, type Point, type Size } from "../../../server/src/drawing/metrics";

export interface View extends Point {
  readonly k: number;
}

const MARGIN = 16;
/** Kept free at the bottom for the legend and the zoom buttons. */
const FOOTER = 44;
/** A graph opens whole, unless that would make its titles smaller than 11 px. Then only a part is in sight. */
const LEGIBLE = 0.65;
/** Titles of 10 px are a better price than a last column with its edge cut off. */
const NEARLY_LEGIBLE = 0.6;

/** The further out, the less a card says and the larger it says it: everything, then id and title, then the id. */
const distanceAt = (scale: number): string => (scale >= 0.85 ? "near" : scale >= 0.45 ? "middle" : "far");

export class Viewport {
  /** Until the person moves the view, it may be chosen for them. */
  touched = false;
  private readonly watchers = new Set<() => void>();
  private readonly frame: Selection<HTMLElement, unknown, null, undefined>;
  private readonly zoom = zoom<HTMLElement, unknown>().scaleExtent([0.01, 2.5]).clickDistance(4);

  constructor(
    private readonly element: HTMLElement,
    private readonly size: () => Size,
    onMoved: (view: View) => void,
  ) {
    this.frame = select(element);
    this.zoom
      .filter((event: MouseEvent) => {
        if (event.type === "wheel") return event.ctrlKey || event.metaKey;
        const onCard = event.type === "mousedown" && (event.target as Element).closest(".editable .face") !== null;
        return !event.button && !onCard;
      })
      .wheelDelta((event: WheelEvent) => -Math.max(-25, Math.min(25, event.deltaY * (event.deltaMode ? 25 : 1))) / 100)
      .on("zoom", ({ transform, sourceEvent }: D3ZoomEvent<HTMLElement, unknown>) => {
        this.touched ||= sourceEvent !== null;
        this.paint(transform);
      })
      .on("end", ({ transform: { x, y, k } }: D3ZoomEvent<HTMLElement, unknown>) => {
        if (this.touched) onMoved({ x, y, k });
      });
    this.frame.call(this.zoom).on("dblclick.zoom", null);
    const scroll = (event: WheelEvent) => {
      if (event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      const unit = event.deltaMode ? -25 : -1;
      const [x, y] =
        event.deltaX === 0 && (event.shiftKey || this.overflowsOnlySideways())
          ? [event.deltaY, 0]
          : [event.deltaX, event.deltaY];
      this.panBy(x * unit, y * unit);
    };
    element.addEventListener("wheel", scroll, { passive: false });
  }

  private get view(): View {
    return zoomTransform(this.element);
  }

  private overflowsOnlySideways(): boolean {
    const { y, k } = this.view;
    const { width, height } = this.size();
    return y >= 0 && y + height * k <= this.element.clientHeight && width * k > this.element.clientWidth;
  }

  private paint({ x, y, k }: View): void {
    const [world, titles, overlay] = this.element.querySelectorAll<HTMLElement>(".world, .column-titles, .overlay");
    world?.style.setProperty("transform", `translate(${x}px, ${y}px) scale(${k})`);
    titles?.style.setProperty("transform", `translateY(${Math.max(0, -y / k)}px)`);
    overlay?.style.setProperty("--unzoom", String(1 / k));
    this.element.dataset.distance = distanceAt(k);
    this.tellWatchers();
  }

  tellWatchers(): void {
    for (const watcher of this.watchers) watcher();
  }

  /** Calls `watcher` now, and whenever another part of the graph may be in sight. Returns how to stop. */
  watch(watcher: () => void): () => void {
    this.watchers.add(watcher);
    watcher();
    return () => this.watchers.delete(watcher);
  }

  /** Whether most of the box's width is in sight. */
  spans(box: Box): boolean {
    const { x, k } = this.view;
    const [left, right] = [x + box.x * k, x + (box.x + box.width) * k];
    const { clientWidth } = this.element;
    return Math.min(right, clientWidth) - Math.max(left, 0) >= 0.75 * Math.min(right - left, clientWidth);
  }

  /** Brings the top of a column to the middle, or as near as the graph's ends allow. */
  centre(column: Box): void {
    const { k } = this.view;
    const { clientWidth } = this.element;
    const middle = clientWidth / 2 - (column.x + column.width / 2) * k;
    this.touched = true;
    this.set({ x: Math.min(MARGIN, Math.max(middle, clientWidth - MARGIN - this.size().width * k)), y: MARGIN, k });
  }

  set({ x, y, k }: View): void {
    this.zoom.transform(this.frame, zoomIdentity.translate(x, y).scale(k));
  }

  private scaleToFit(): number {
    const { width, height } = this.size();
    const { clientWidth, clientHeight } = this.element;
    return Math.max(0.01, Math.min(1, (clientWidth - 2 * MARGIN) / width, (clientHeight - MARGIN - FOOTER) / height));
  }

  /** `left` is where the part of interest begins. */
  open(left: number): void {
    const { width } = this.size();
    const room = this.element.clientWidth - 2 * MARGIN;
    const least = room / width >= NEARLY_LEGIBLE ? Math.min(LEGIBLE, room / width) : LEGIBLE;
    const k = Math.max(least, this.scaleToFit());
    this.set({ x: MARGIN - Math.max(0, Math.min(left * k, width * k - room)), y: MARGIN, k });
  }

  fit(): void {
    const k = this.scaleToFit();
    this.touched = true;
    this.set({ x: (this.element.clientWidth - this.size().width * k) / 2, y: MARGIN, k });
  }

  zoomBy(factor: number): void {
    this.touched = true;
    this.zoom.scaleBy(this.frame, factor);
  }

  panBy(right: number, down: number): void {
    const { x, y, k } = this.view;
    this.touched = true;
    this.set({ x: x + right, y: y + down, k });
  }

  /** Pans no further than it takes to see the box. */
  show(box: Box): void {
    const { x, y, k } = this.view;
    const shift = (start: number, length: number, least: number, most: number) =>
      Math.max(least - start, Math.min(0, most - start - length));
    const right = shift(x + box.x * k, box.width * k, MARGIN, this.element.clientWidth - MARGIN);
    const down = shift(y + box.y * k, box.height * k, COLUMN.header * k, this.element.clientHeight - FOOTER);
    if (right !== 0 || down !== 0) this.panBy(right, down);
  }

  /** The point of the graph under the pointer. */
  locate({ clientX, clientY }: MouseEvent): Point {
    const { x, y, k } = this.view;
    const { left, top } = this.element.getBoundingClientRect();
    return { x: (clientX - left - x) / k, y: (clientY - top - y) / k };
  }

  /** Scrolls while a drag is near an edge, so that a card out of sight can be reached. */
  follow({ clientX, clientY }: MouseEvent): void {
    const { left, top, right, bottom } = this.element.getBoundingClientRect();
    const push = (at: number, low: number, high: number) => (at < low + MARGIN ? 12 : at > high - MARGIN ? -12 : 0);
    const [x, y] = [push(clientX, left, right), push(clientY, top, bottom)];
    if (x !== 0 || y !== 0) this.panBy(x, y);
  }
}
