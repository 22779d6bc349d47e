import { Cron } from "croner";
import cronstrue from "cronstrue";
import { remember } from "../../base/memo";
import { invalidSchedule, isTimeZone, type Schedule } from "./schedule";

export function cronInWords(expression: string, bothDays: boolean): string {
  try {
    const words = cronstrue.toString(expression, { use24HourTimeFormat: true, logicalAndDayFields: bothDays });
    return words.charAt(0).toLowerCase() + words.slice(1);
  } catch {
    return expression;
  }
}

/** With `bothDays`, a run needs its day of the month and its day of the week; cron itself takes either. */
export function cronSchedule(rule: string, timeZone: string, bothDays = false): Schedule {
  if (!isTimeZone(timeZone)) return invalidSchedule(rule, "UTC", `there is no time zone "${timeZone}"`);
  if (rule === "@reboot") return { rule, words: "at each start of the machine", timeZone };
  try {
    // Every scheduler reads `5/15` as "from 5, every 15", but croner wants the range written out.
    const ranged = rule.trim().replace(/(?<=^|[\s,])(\d+)\//g, (_, from: string, at: number, all: string) => {
      const fields = all.split(/\s+/).length;
      const field = all.slice(0, at).split(/\s+/).length - (fields > 5 ? 1 : 0);
      return `${from}-${[59, 59, 23, 31, 12, 7, 9999][field] ?? 0}/`;
    });
    const cron = new Cron(ranged, { timezone: timeZone, domAndDow: bothDays });
    const known = new Map<number, number | undefined>();
    const after = (time: number) => remember(known, time, () => cron.nextRun(new Date(time))?.getTime());
    return { rule, words: cronInWords(ranged, bothDays), timeZone, after };
  } catch (error) {
    return invalidSchedule(rule, timeZone, (error as Error).message.replace(/^Cron\w+: /, "").replace(/\.$/, ""));
  }
}
