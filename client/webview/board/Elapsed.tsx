import { useEffect, useState } from "preact/hooks";

const twoDigits = (count: number): string => String(count).padStart(2, "0");

/** As in "42s", "3m 07s", "2h 05m" and "3d 4h". */
export function formatDuration(milliseconds: number): string {
  const seconds = Math.max(0, Math.floor(milliseconds / 1000));
  const [minutes, hours] = [Math.floor(seconds / 60), Math.floor(seconds / 3600)];
  if (minutes === 0) return `${seconds}s`;
  if (hours === 0) return `${minutes}m ${twoDigits(seconds % 60)}s`;
  return hours < 24 ? `${hours}h ${twoDigits(minutes % 60)}m` : `${Math.floor(hours / 24)}d ${hours % 24}h`;
}

/** The time from `start` to `end`. Without an end it is a clock, which renders nothing but itself. */
export function Elapsed({ start, end }: { start: string; end: string | undefined }) {
  const [, tick] = useState(0);
  useEffect(() => {
    if (end !== undefined) return;
    const timer = setInterval(() => tick(Date.now()), 1000);
    return () => clearInterval(timer);
  }, [end]);
  const milliseconds = (end === undefined ? Date.now() : Date.parse(end)) - Date.parse(start);
  return <span class="elapsed">{formatDuration(milliseconds)}</span>;
}
