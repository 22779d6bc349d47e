// The syntax of systemd's OnCalendar, as systemd.time(7) gives it and `systemd-analyze calendar` applies it.
import { unique } from "../../base/collections";
import { Refusal } from "../../base/refusal";
import { quote } from "../../base/text/words";

/** The values that each part allows, in rising order. A part that is undefined allows all. */
export interface Calendar {
  /** Monday is 0. */
  readonly weekdays?: readonly number[];
  readonly years?: readonly number[];
  readonly months?: readonly number[];
  readonly days?: readonly number[];
  /** The days are counted from the end of the month, whose last day is 1. */
  readonly fromMonthEnd: boolean;
  readonly hours: readonly number[];
  readonly minutes: readonly number[];
  readonly seconds: readonly number[];
}

const SHORTHANDS: readonly (readonly [RegExp, string])[] = [
  [/^minutely$/i, "*:*"],
  [/^hourly$/i, "*:00"],
  [/^daily$/i, "00:00"],
  [/^weekly$/i, "Mon"],
  [/^monthly$/i, "*-01"],
  [/^quarterly$/i, "1,4,7,10-01"],
  [/^(semi|bi)-?annually$/i, "1,7-01"],
  [/^(yearly|ann?ually)$/i, "01-01"],
];

const WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
const PART = String.raw`([\d*,./]+)`;
const FORM = new RegExp(
  `^(?:([a-z][a-z,.-]*) )?(?:(?:${PART}-)?${PART}([-~])${PART} )?(?:${PART}:${PART}(?::${PART})? )?$`,
  "i",
);
const ITEM = /^(\d+(?:\.\d+)?)(?:\.\.(\d+(?:\.\d+)?))?(?:\/(\d+(?:\.\d+)?))?$/;

const RANGES = {
  year: [1970, 2199],
  month: [1, 12],
  day: [1, 31],
  "day from the end": [1, 28],
  hour: [0, 23],
  minute: [0, 59],
  second: [0, 59.999999],
} as const;
type PartName = keyof typeof RANGES;

const sequence = (first: number, last: number, step = 1): number[] =>
  Array.from({ length: Math.floor((last - first) / step) + 1 }, (_, index) => Math.floor(first + index * step));

const fullYear = (year: number): number => year + (year < 70 ? 2000 : year < 100 ? 1900 : 0);

function itemValues(item: string, name: PartName, position: number): number[] {
  const [least, highest] = RANGES[name];
  // systemd lowers this one bound by three days for each further item of a list.
  const most = name === "day from the end" ? highest - 3 * position : highest;
  const [, from, to, every] = ITEM.exec(item) ?? [];
  const advice = item.startsWith("*/") ? `; write ${least}${item.slice(1)}` : "";
  const refusal = () => new Refusal(`the ${name} cannot be ${quote(item)}${advice}`);
  if (from === undefined || (name !== "second" && /\d\.\d/.test(item))) throw refusal();
  const read = (text: string) => (name === "year" ? fullYear(Number(text)) : Number(text));
  const [first, step] = [read(from), Number(every ?? 1)];
  // A range ends at the last step that fits into it, and only that value must be in bounds.
  const last = to === undefined ? first : first + Math.floor((read(to) - first) / step) * step;
  if (step === 0 || first < least || last < first || last > most) throw refusal();
  const isUnderASecond = name === "second" && to !== undefined && every === undefined && last === first;
  if (isUnderASecond) throw refusal();
  // Runs within one second are one run here.
  const stride = Math.max(step, 1);
  if (to !== undefined || every === undefined) return sequence(first, last, stride);
  const values =
    name === "day from the end" ? sequence(((first - 1) % step) + 1, first, step) : sequence(first, most, stride);
  if (values.length < 2 && step >= 1) throw refusal();
  return values;
}

function valuesOf(part: string, name: PartName): number[] | undefined {
  if (part === "*") return undefined;
  const items = unique(part.split(",")).sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  return unique(items.flatMap((item, position) => itemValues(item, name, position))).sort((a, b) => a - b);
}

function weekdaysOf(list: string): number[] {
  return list
    .replace(/,$/, "")
    .split(",")
    .flatMap((item) => {
      const ends = item.toLowerCase().split(/\.\.|-/);
      const [first = -1, last = first] = ends.map((end) =>
        WEEKDAYS.findIndex((day) => end === day || end === day.slice(0, 3)),
      );
      if (first < 0 || last < 0 || ends.length > 2) throw new Refusal(`${quote(item)} is not a weekday`);
      if (last < first) throw new Refusal(`${quote(item)} runs backwards, in a week that starts on Monday`);
      return sequence(first, last);
    });
}

/** A rule without its time zone. Throws a `Refusal` that names the part which systemd would not take. */
export function parseCalendar(rule: string): Calendar {
  const written = SHORTHANDS.find(([name]) => name.test(rule))?.[1] ?? rule;
  const match = FORM.exec(`${written.replace(/ +(?=\S)/g, " ")} `);
  if (!match) throw new Refusal("it is not of the form [weekday] [year-month-day] [hour:minute] [time zone]");
  const [, weekdays, year = "*", month = "*", separator, day = "*", hour = "0", minute = "0", second = "0"] = match;
  return {
    weekdays: weekdays === undefined ? undefined : weekdaysOf(weekdays),
    years: valuesOf(year, "year"),
    months: valuesOf(month, "month"),
    days: valuesOf(day, separator === "~" ? "day from the end" : "day"),
    fromMonthEnd: separator === "~",
    hours: valuesOf(hour, "hour") ?? sequence(0, 23),
    minutes: valuesOf(minute, "minute") ?? sequence(0, 59),
    seconds: valuesOf(second, "second") ?? sequence(0, 59),
  };
}
