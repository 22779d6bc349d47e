import { remember } from "../../base/memo";

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

export interface Schedule {
  /** As the owner keeps it. */
  readonly rule: string;
  readonly words: string;
  readonly timeZone: string;
  /** Why it does not parse. */
  readonly fault?: string;
  /** Why it parses, but a scheduler may follow only a part of it. */
  readonly ambiguity?: string;
  readonly oneShot?: boolean;
  /** Set when the rule fixes the time between runs but not their hour. */
  readonly interval?: number;
  /** The first run later than `time`. Absent when the rule alone does not tell. */
  readonly after?: (time: number) => number | undefined;
  /** For a one-shot that is written as a repeating rule with a count of one: `after`, as if it had no count. */
  readonly afterWithoutCount?: (time: number) => number | undefined;
}

export const invalidSchedule = (rule: string, timeZone: string, fault: string): Schedule => ({
  rule,
  words: "an invalid schedule",
  timeZone,
  fault,
});

export const oneShotAt = (time: number, timeZone: string): Schedule => ({
  rule: new Date(time).toISOString(),
  words: `once, on ${clockTime(time, timeZone)}`,
  timeZone,
  oneShot: true,
  after: (since) => (time > since ? time : undefined),
});

const UNITS = [
  [DAY, "day"],
  [HOUR, "hour"],
  [MINUTE, "minute"],
  [1000, "second"],
] as const;

export function duration(length: number): string {
  const [size, unit] = UNITS.find(([size]) => length % size === 0 || length > 3 * size) ?? [1, "millisecond"];
  const count = Math.round(length / size);
  return `${count} ${unit}${count === 1 ? "" : "s"}`;
}

export const everyInterval = (rule: string, interval: number, timeZone: string): Schedule =>
  interval > 0 && Number.isFinite(interval)
    ? { rule, words: `every ${duration(interval).replace(/^1 /, "")}`, timeZone, interval }
    : invalidSchedule(rule, timeZone, "its interval is not a length of time");

/** Several rules of which any may fire. */
export function anyOf(schedules: readonly Schedule[], timeZone: string): Schedule {
  const decisive = schedules.length === 1 ? schedules[0] : schedules.find(({ fault }) => fault);
  if (decisive) return decisive;
  const rule = schedules.map(({ rule }) => rule).join("; ");
  const words = schedules.map(({ words }) => words).join("; ") || "on demand";
  if (schedules.length === 0 || schedules.some(({ after }) => !after)) return { rule, words, timeZone };
  return {
    rule,
    words,
    timeZone,
    after: (time) => schedules.flatMap(({ after }) => after?.(time) ?? []).sort((a, b) => a - b)[0],
  };
}

export function runsAfter(schedule: Schedule, time: number, count: number): number[] {
  const next = count > 0 ? schedule.after?.(time) : undefined;
  return next === undefined ? [] : [next, ...runsAfter(schedule, next, count - 1)];
}

const formats = new Map<string, Intl.DateTimeFormat>();

/** Swedish dates are ISO dates. Throws for a zone that does not exist. */
const formatIn = (timeZone: string): Intl.DateTimeFormat =>
  remember(
    formats,
    timeZone,
    () => new Intl.DateTimeFormat("sv", { timeZone, dateStyle: "short", timeStyle: "short" }),
  );

/** "2030-01-31 09:00" */
export const clockTime = (time: number, timeZone: string): string => formatIn(timeZone).format(time);

/** "9 November", with the year unless it is that of `now`. */
export function dayInWords(time: number, now: number, timeZone: string): string {
  const thisYear = clockTime(time, timeZone).slice(0, 4) === clockTime(now, timeZone).slice(0, 4);
  const year = thisYear ? undefined : "numeric";
  return new Date(time).toLocaleDateString("en-GB", { timeZone, day: "numeric", month: "long", year });
}

/** How far the zone's clocks are ahead of UTC at `time`. */
export const utcOffset = (time: number, timeZone: string): number =>
  Date.parse(`${clockTime(time, timeZone).replace(" ", "T")}Z`) - Math.floor(time / MINUTE) * MINUTE;

export function isTimeZone(name: string): boolean {
  try {
    formatIn(name);
    return true;
  } catch {
    return false;
  }
}
