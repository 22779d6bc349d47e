// Where crons differ from each other, and from the libraries that read their rules.
import { quote } from "../../base/text/words";
import type { Machine } from "../machine";
import type { Origin } from "../reading/passage";
import { cronSchedule } from "../schedule/cron";
import { DAY, isTimeZone, type Schedule, utcOffset } from "../schedule/schedule";
import type { SchedulerFinding } from "../task";

const FIELDS = [
  { least: 0, most: 59 },
  { least: 0, most: 23 },
  { least: 1, most: 31 },
  { least: 1, most: 12 },
  { least: 0, most: 7 },
];

/** Cron takes a step that is longer than its field, and a backward range, which matches nothing. */
function withoutExcess(field: string, { least, most } = { least: 0, most: 0 }): string {
  const items = field
    .split(",")
    .map((item) => {
      const [, first = "", step] = /^(\*|\w+)(?:-\w+)?\/(\d+)$/.exec(item) ?? [];
      return Number(step) > most - least ? first.replace("*", `${least}`) : item;
    })
    .map((item) => ({ item, isBackward: parseInt(item) > parseInt(item.split("-")[1] ?? "") }));
  const kept = items.filter(({ isBackward }) => !isBackward);
  return (kept.length > 0 ? kept : items).map(({ item }) => item).join(",");
}

/** The rule of a crontab's entry. If either day field starts with `*`, even with a step, a day must match both. */
export function entrySchedule(rule: string, timeZone: string): Schedule {
  if (rule.startsWith("@")) return { ...cronSchedule(rule.replace("@midnight", "@daily"), timeZone), rule };
  const fields = rule.split(/\s+/);
  const bothDays = [fields[2], fields[4]].some((field) => field?.startsWith("*"));
  const plain = fields.map((field, index) => withoutExcess(field, FIELDS[index])).join(" ");
  return { ...cronSchedule(plain, timeZone, bothDays), rule };
}

/** cronie reads CRON_TZ, and the crons of Debian and macOS do not. Undefined for any other system. */
function readsZoneVariable(machine: Machine): boolean | undefined {
  if (machine.stat("/usr/bin/cronnext")) return true;
  return machine.platform === "darwin" || machine.stat("/etc/debian_version") ? false : undefined;
}

/** The zone in which an entry fires, and a finding if that may not be the one that CRON_TZ asks for. */
export function entryZone(
  machine: Machine,
  wanted: string | undefined,
  at: Origin,
): { timeZone: string; findings: SchedulerFinding[] } {
  const isRead = wanted ? readsZoneVariable(machine) : false;
  const timeZone = wanted && isRead !== false ? wanted : machine.timeZone;
  const differs = (zone: string) =>
    [machine.now(), machine.now() + 182 * DAY].some(
      (time) => utcOffset(time, zone) !== utcOffset(time, machine.timeZone),
    );
  if (!wanted || isRead || !isTimeZone(wanted) || !differs(wanted)) return { timeZone, findings: [] };
  const effect = `in ${machine.timeZone} and not in ${quote(wanted)}. Write the rule in the machine's own time.`;
  const message =
    isRead === false
      ? `This system's cron does not read CRON_TZ, so the job fires ${effect}`
      : `Only some crons read CRON_TZ, and which one this system has was not seen. The job may fire ${effect}`;
  return {
    timeZone,
    findings: [{ code: "timezone_drift", severity: isRead === false ? undefined : "info", at, message }],
  };
}
