import { cronSchedule } from "./cron";
import { DAY, everyInterval, HOUR, invalidSchedule, isTimeZone, MINUTE, type Schedule } from "./schedule";

const SHORTHANDS = new Map([
  ["minutely", "*:*"],
  ["hourly", "*:00"],
  ["daily", "00:00"],
  ["weekly", "mon"],
  ["monthly", "*-*-01"],
  ["quarterly", "*-01,04,07,10-01"],
  ["semiannually", "*-01,07-01"],
  ["yearly", "*-01-01"],
  ["annually", "*-01-01"],
]);

const CALENDAR =
  /^(?:([a-z][a-z,.-]*) )?(?:(?:([\d*,./]+)-)?([\d*,./]+)-([\d*,./]+) )?(?:([\d*,./]+):([\d*,./]+)(?::([\d*,./]+))? )?$/;

const asCron = (field: string): string => field.replaceAll("..", "-").replace(/\b0+(?=\d)|\.\d+/g, "");

/** An OnCalendar expression, by way of the cron expression that means the same. */
export function calendarSchedule(rule: string, machineZone: string): Schedule {
  const words = rule.trim().split(/\s+/);
  const last = words.at(-1) ?? "";
  const timeZone = words.length > 1 && /^[a-z]/i.test(last) && isTimeZone(last) ? last : undefined;
  const written = (timeZone ? words.slice(0, -1) : words).join(" ").toLowerCase();
  // Days counted from the month's end, and epoch times, are valid but have no cron form.
  if (/[~@]/.test(written)) return { rule, words: rule, timeZone: timeZone ?? machineZone };
  const match = CALENDAR.exec(`${SHORTHANDS.get(written) ?? written} `);
  if (!match)
    return invalidSchedule(rule, machineZone, "it is not of the form [weekday] [year-month-day] [hour:minute]");
  const [, weekdays = "*", year = "*", month = "*", day = "*", hour = "0", minute = "0", second = "0"] = match;
  const days = weekdays
    .replace(/\b(mon|tue|wed|thu|fri|sat|sun)(day|sday|nesday|rsday|urday)\b/g, "$1")
    .replace(/,$/, "");
  const fields = [second, minute, hour, day, month, days, year.replace(/\b\d\d\b/, "20$&")].map(asCron);
  const plain = fields[0] === "0" && year === "*";
  const schedule = cronSchedule((plain ? fields.slice(1, 6) : fields).join(" "), timeZone ?? machineZone, true);
  return { ...schedule, rule, oneShot: /^\d+$/.test(year + month + day + hour + minute) };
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

/** A repeating time span such as `1h 30min`. */
export function spanSchedule(rule: string, timeZone: string): Schedule {
  const lengths = [...rule.matchAll(/([\d.]+)\s*([a-z]*)/gi)].map(
    ([, count, unit = ""]) => Number(count) * (SPAN_UNITS.find(([name]) => name.test(unit))?.[1] ?? NaN),
  );
  return everyInterval(
    rule,
    lengths.reduce((sum, length) => sum + length, 0),
    timeZone,
  );
}
