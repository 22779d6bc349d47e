import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Size } from "../../../server/src/drawing/metrics";
import { recall, remember } from "../host";
import { Viewport, type View } from "./viewport";

/**
 * The view is chosen when `subject` changes. Until the person has moved it, it is chosen again on a resize and when
 * `left`, where the part of interest begins, first becomes known. New content never moves it.
 */
export function useViewport(
  frame: RefObject<HTMLElement | null>,
  subject: string,
  size: Size,
  left: number | undefined,
): Viewport | undefined {
  const [viewport, setViewport] = useState<Viewport>();
  const latest = useRef({ subject, size, left });
  latest.current = { subject, size, left };

  useLayoutEffect(() => {
    if (!frame.current) return;
    const created = new Viewport(
      frame.current,
      () => latest.current.size,
      (view) => remember("view", { subject: latest.current.subject, view }),
    );
    const observer = new ResizeObserver(() => {
      if (created.touched) created.tellWatchers();
      else created.open(latest.current.left ?? 0);
    });
    observer.observe(frame.current);
    setViewport(created);
    return () => observer.disconnect();
  }, [frame]);

  useLayoutEffect(() => {
    if (!viewport) return;
    const kept = recall("view") as { subject: string; view: View } | undefined;
    viewport.touched = kept?.subject === subject;
    if (kept?.subject === subject) viewport.set(kept.view);
    else viewport.open(left ?? 0);
  }, [viewport, subject]);

  useLayoutEffect(() => {
    if (left !== undefined && !viewport?.touched) viewport?.open(left);
  }, [left === undefined]);

  return viewport;
}
