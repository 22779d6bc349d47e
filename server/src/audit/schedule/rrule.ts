import { RRuleTemporal } from "rrule-temporal";
import { remember } from "../../base/memo";
import { series } from "../../base/text/words";
import { anyOf, clockTime, DAY, HOUR, invalidSchedule, isTimeZone, MINUTE, type Schedule } from "./schedule";

const PERIODS = new Map([
  ["SECONDLY", { unit: "second", length: 1000 }],
  ["MINUTELY", { unit: "minute", length: MINUTE }],
  ["HOURLY", { unit: "hour", length: HOUR }],
  ["DAILY", { unit: "day", length: DAY }],
  ["WEEKLY", { unit: "week", length: 7 * DAY }],
  ["MONTHLY", { unit: "month", length: 30 * DAY }],
  ["YEARLY", { unit: "year", length: 365 * DAY }],
]);

const DAYS = new Map(
  ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"].map((day) => [day.slice(0, 2).toUpperCase(), day]),
);

/** The library drops a value that is out of range, and an unknown part, without a word. */
const RANGES = new Map<string, readonly [number, number]>([
  ["BYSECOND", [0, 60]],
  ["BYMINUTE", [0, 59]],
  ["BYHOUR", [0, 23]],
  ["BYMONTHDAY", [-31, 31]],
  ["BYYEARDAY", [-366, 366]],
  ["BYWEEKNO", [-53, 53]],
  ["BYMONTH", [1, 12]],
  ["BYSETPOS", [-366, 366]],
  ["INTERVAL", [1, 1e6]],
  ["COUNT", [1, Infinity]],
]);
const OTHER_PARTS = ["FREQ", "BYDAY", "UNTIL", "WKST", "TZID", "DTSTART"];

/** Steps of the rule's frequency that are searched for the next run. */
const SEARCH_STEPS = 3000;

type Parts = ReadonlyMap<string, string>;

function faultIn(parts: Parts): string | undefined {
  if (!PERIODS.has(parts.get("FREQ") ?? "")) return "it has no FREQ such as HOURLY, DAILY or WEEKLY";
  for (const [name, values] of parts) {
    const range = RANGES.get(name);
    if (!range && !OTHER_PARTS.includes(name)) return `a rule has no part named ${name}`;
    const fits = (value: string) => !range || (/^[+-]?\d+$/.test(value) && +value >= range[0] && +value <= range[1]);
    if (!values.split(",").every(fits)) return `${name} cannot be ${values}`;
  }
  return undefined;
}

function inWords(parts: Parts, unit: string): string {
  const values = (name: string) => parts.get(name)?.split(",") ?? [];
  const count = Number(parts.get("INTERVAL") ?? 1);
  const days = values("BYDAY").map((day) => DAYS.get(day) ?? day);
  const weekdays = days.length === 5 && days.every((day) => /^(Mon|Tue|Wed|Thu|Fri)$/.test(day));
  const weekly = days.length > 0 && unit === "week" && count === 1;
  const daily = weekly && days.length === 7;
  const times = values("BYHOUR").flatMap((hour) =>
    (parts.get("BYMINUTE") ?? "0").split(",").map((minute) => `${hour.padStart(2, "0")}:${minute.padStart(2, "0")}`),
  );
  const rest = [...parts].filter(([name]) => /^(BY(MONTH|YEAR|WEEK|SET)|COUNT|UNTIL)/.test(name));
  return [
    daily ? "every day" : weekly ? "" : count === 1 ? `every ${unit}` : `every ${count} ${unit}s`,
    days.length % 7 > 0 && `on ${weekdays ? "weekdays" : series(days, "and", 6)}`,
    times.length > 0 && `at ${series(times)}`,
    rest.length > 0 && `(${rest.map((part) => part.join("=")).join(", ")})`,
  ]
    .filter(Boolean)
    .join(" ");
}

const START_LINE = /DTSTART(?:;TZID=([^:;\s]+))?(?:;VALUE=[\w-]+)?:(\w+)/i;
/** Single dates that are added to the rule's, or taken from them. */
const DATE_LINES = /\b(?:EXDATE|RDATE)\b.*/gi;
const EXCLUDING_RULES = /\bEXRULE\b.*/gi;

function oneRule(rule: string, machineZone: string, savedAt: number): Schedule {
  const [startLine = "", zone, startAt] = START_LINE.exec(rule) ?? [];
  const dateLines = rule.match(DATE_LINES) ?? [];
  const body = rule
    .replace(startLine, "")
    .replace(DATE_LINES, "")
    .replace(/RRULE:|\s/gi, "")
    .toUpperCase();
  const written = [...body.matchAll(/([^;=]+)=?([^;]*)/g)].map(([, name = "", value = ""]) => [name, value] as const);
  const parts = new Map(written);
  const [repeated] = written.find(([name, value]) => parts.get(name) !== value) ?? [];
  const timeZone = zone ?? (startAt?.endsWith("Z") ? "UTC" : (/TZID=([^;\s]+)/i.exec(rule)?.[1] ?? machineZone));
  if (!isTimeZone(timeZone)) return invalidSchedule(rule, machineZone, `there is no time zone "${timeZone}"`);
  const fault = faultIn(parts);
  const period = PERIODS.get(parts.get("FREQ") ?? "");
  if (fault !== undefined || !period) return invalidSchedule(rule, timeZone, fault ?? "");

  const savedOn = clockTime(savedAt, timeZone).replace(" ", "T").replace(/[-:]/g, "");
  const start = startAt?.replace(/Z$/, "") ?? `${parts.has("BYHOUR") ? savedOn.slice(0, -2) + "00" : savedOn}00`;
  try {
    const pairs = [...parts].map(
      ([name, value]) => `${name}=${name === "UNTIL" ? value.replace(/T\d+$/, "$&Z") : value}`,
    );
    const recurrence = new RRuleTemporal({
      rruleString: [
        `DTSTART;TZID=${timeZone}:${start.length === 8 ? `${start}T000000` : start}`,
        `RRULE:${pairs.join(";")}`,
        ...dateLines,
      ].join("\n"),
      maxIterations: SEARCH_STEPS,
    });
    const known = new Map<number, number | undefined>();
    // A search that gives up proves that no run is coming only if it has looked years ahead, one run at a time.
    const searchable = period.length >= DAY || !(parts.has("COUNT") || /BY(MONTH|YEAR|WEEK|SET)/.test(body));
    const after = (time: number) => {
      try {
        return remember(known, time, () => recurrence.next(new Date(time))?.epochMilliseconds);
      } catch {
        known.set(time, undefined);
        return undefined;
      }
    };
    return {
      rule,
      words: inWords(parts, period.unit),
      timeZone,
      ambiguity: repeated && `gives ${repeated} twice`,
      oneShot: parts.get("COUNT") === "1",
      interval: /BY(?!MINUTE|SECOND)/.test(body) ? undefined : period.length * Number(parts.get("INTERVAL") ?? 1),
      after: searchable ? after : undefined,
      afterWithoutCount:
        parts.get("COUNT") === "1"
          ? oneRule(`${startLine}\n${body.replace(/COUNT=1|TZID=[^;]*/g, "")}`, timeZone, savedAt - DAY).after
          : undefined,
    };
  } catch (error) {
    return invalidSchedule(rule, timeZone, (error as Error).message);
  }
}

/** An iCalendar rule. Without a DTSTART line it counts from `savedAt`, in the machine's zone. */
export function rruleSchedule(rule: string, machineZone: string, savedAt: number): Schedule {
  const withExclusions = rule.replaceAll("\\n", "\n");
  const text = withExclusions.replace(EXCLUDING_RULES, "");
  const [startLine = ""] = START_LINE.exec(text) ?? [];
  const pieces = text.replace(startLine, "").split(/\n|RRULE:/i);
  const rules = pieces.filter((piece) => /\bFREQ=/i.test(piece));
  const each = (rules.length > 1 ? rules.map((one) => `${startLine}\n${one}`) : [text]).map((one) =>
    oneRule(one, machineZone, savedAt),
  );
  const schedule = anyOf(each, each[0]?.timeZone ?? machineZone);
  const count = each.length + (withExclusions.match(EXCLUDING_RULES)?.length ?? 0);
  return { ...schedule, rule, ambiguity: count > 1 ? `has ${count} rules` : schedule.ambiguity };
}
