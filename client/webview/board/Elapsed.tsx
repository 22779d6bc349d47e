import { useEffect, useState } from "preact/hooks";
import { formatDuration } from "../../../server/src/base/text/amounts";

/** Renders its component again each second while `isRunning`. */
export function useNow(isRunning: boolean): number {
  const [, tick] = useState(0);
  useEffect(() => {
    if (!isRunning) return;
    const timer = setInterval(() => tick(Date.now()), 1000);
    return () => clearInterval(timer);
  }, [isRunning]);
  return Date.now();
}

/** The time from `start` to `end`. Without an end it is a clock, which renders nothing but itself. */
export function Elapsed({ start, end }: { start: string; end: string | undefined }) {
  const now = useNow(end === undefined);
  return <span class="elapsed">{formatDuration((end === undefined ? now : Date.parse(end)) - Date.parse(start))}</span>;
}
