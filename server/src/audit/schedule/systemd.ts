import { Refusal } from "../../base/refusal";
import { attempt } from "../files";
import { type Calendar, parseCalendar } from "./calendarSyntax";
import { cronInWords } from "./cron";
import {
  DAY,
  everyInterval,
  HOUR,
  invalidSchedule,
  isTimeZone,
  MINUTE,
  oneShotAt,
  type Schedule,
  utcOffset,
} from "./schedule";

/** systemd knows no later year. */
const END_OF_CALENDAR = Date.UTC(2200, 0);

const allows = (values: readonly number[] | undefined, value: number): boolean => values?.includes(value) ?? true;

/** The days of a calendar from `start` on. Here and below, a time on the wall clock is kept as if it were UTC. */
function* daysOf({ weekdays, years, months, days, fromMonthEnd }: Calendar, start: number): Generator<number> {
  for (let day = start - (start % DAY); day < END_OF_CALENDAR;) {
    const date = new Date(day);
    const nextMonth = Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + 1);
    const inMonth = allows(years, date.getUTCFullYear()) && allows(months, date.getUTCMonth() + 1);
    const dayOfMonth = fromMonthEnd ? (nextMonth - day) / DAY : date.getUTCDate();
    if (inMonth && allows(days, dayOfMonth) && allows(weekdays, (date.getUTCDay() + 6) % 7)) yield day;
    day = inMonth ? day + DAY : nextMonth;
  }
}

function* wallTimesAfter(calendar: Calendar, start: number): Generator<number> {
  for (const day of daysOf(calendar, start))
    for (const hour of calendar.hours.map((hour) => day + hour * HOUR).filter((hour) => hour + HOUR > start))
      for (const minute of calendar.minutes)
        yield* calendar.seconds.map((second) => hour + minute * MINUTE + second * 1000).filter((time) => time > start);
}

/** A time that the clocks skip in spring has no run, and one that they repeat in autumn has one. */
function nextRun(calendar: Calendar, timeZone: string, after: number): number | undefined {
  for (const wallTime of wallTimesAfter(calendar, after + utcOffset(after, timeZone))) {
    const time = [wallTime - DAY, wallTime + DAY]
      .map((near) => wallTime - utcOffset(near, timeZone))
      .find((time) => time > after && time + utcOffset(time, timeZone) === wallTime);
    if (time !== undefined) return time;
  }
  return undefined;
}

/** A list in cron's form, so that the library which words cron's rules can word it. */
function asCronField(values: readonly number[] | undefined, count: number): string {
  if (!values || values.length === count) return "*";
  const [first = 0, second = 0] = values;
  const step = second - first;
  if (values.length < 3 || values.some((value, index) => value !== first + index * step)) return values.join(",");
  if (first === 0 && values.length * step === count) return `*/${step}`;
  return step === 1 ? `${first}-${first + values.length - 1}` : values.join(",");
}

function inWords({
  weekdays,
  years,
  months,
  days,
  fromMonthEnd,
  hours,
  minutes,
  seconds,
}: Calendar): string | undefined {
  if (years || fromMonthEnd || seconds.length > 1) return undefined;
  const fields = [
    asCronField(minutes, 60),
    asCronField(hours, 24),
    asCronField(days, 31),
    asCronField(months, 12),
    asCronField(weekdays && [...new Set(weekdays)].map((day) => day + 1).sort(), 7),
  ];
  return cronInWords(fields.join(" "), true);
}

/** systemd looks a zone up as a file, so letter case counts, and an abbreviation such as PST is none. */
function isZoneFile(name: string): boolean {
  const wellFormed = /^(utc|[CEMW]ET|[EHM]ST|GMT)$/i.test(name) || (/^[A-Z]/.test(name) && /[a-z\d]/.test(name));
  return wellFormed && !/\/[a-z]/.test(name) && isTimeZone(name);
}

/** An OnCalendar expression. */
export function calendarSchedule(rule: string, machineZone: string): Schedule {
  const [, before = "", last = ""] = /^(.*) (\S+)$/.exec(rule) ?? [];
  const [written, timeZone] = isZoneFile(last) ? [before, last] : [rule, machineZone];
  if (/^@\d{1,10}$/.test(written)) return { ...oneShotAt(Number(written.slice(1)) * 1000, timeZone), rule };
  const calendar = attempt(() => parseCalendar(written));
  if (calendar instanceof Refusal) return invalidSchedule(rule, machineZone, calendar.message);
  const { years, months, days, hours, minutes, seconds } = calendar;
  return {
    rule,
    words: inWords(calendar) ?? rule,
    timeZone,
    oneShot: [years, months, days, hours, minutes, seconds].every((values) => values?.length === 1),
    after: (time) => nextRun(calendar, timeZone, time),
  };
}

const SPAN_UNITS = [
  [/^(us|usec)$/, 0.001],
  [/^(ms|msec)$/, 1],
  [/^(s|sec|seconds?|)$/, 1000],
  [/^(m|min|minutes?)$/, MINUTE],
  [/^(h|hr|hours?)$/, HOUR],
  [/^(d|days?)$/, DAY],
  [/^(w|weeks?)$/, 7 * DAY],
  [/^(M|months?)$/, 30.44 * DAY],
  [/^(y|years?)$/, 365.25 * DAY],
] as const;

const SPAN = /^(?:\s*(?:\d+(?:\.\d+)?|\.\d+)(?![\d.])(?:\s*[a-z]+)?)+$/i;

/** A time span such as `1h 30min`, in milliseconds. NaN if it is none. */
function lengthOf(span: string): number {
  const lengths = [...span.matchAll(/([\d.]+)\s*([a-z]*)/gi)].map(
    ([, count, unit = ""]) => Number(count) * (SPAN_UNITS.find(([name]) => name.test(unit))?.[1] ?? NaN),
  );
  return SPAN.test(span) ? lengths.reduce((sum, length) => sum + length, 0) : NaN;
}

export const repeatingSchedule = (rule: string, timeZone: string): Schedule =>
  everyInterval(rule, lengthOf(rule), timeZone);

export const delaySchedule = (rule: string, timeZone: string): Schedule =>
  Number.isNaN(lengthOf(rule))
    ? invalidSchedule(rule, timeZone, "it is not a length of time")
    : { rule, words: `${rule} after a start`, timeZone };
