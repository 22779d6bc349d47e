import { quote } from "../../base/text/words";
import { originOf, startOf } from "../reading/passage";
import { anyOf, invalidSchedule } from "../schedule/schedule";
import { calendarSchedule, delaySchedule, repeatingSchedule } from "../schedule/systemd";
import type { SavedTask, SchedulerFinding } from "../task";
import type { Unit } from "./systemdUnit";

const RULE_READERS = new Map([
  ["OnCalendar", calendarSchedule],
  ["OnUnitActiveSec", repeatingSchedule],
  ["OnUnitInactiveSec", repeatingSchedule],
  ["OnBootSec", delaySchedule],
  ["OnStartupSec", delaySchedule],
  ["OnActiveSec", delaySchedule],
]);

/** systemd passes over a rule that it cannot read, and refuses the timer only if no rule is left. */
export function timerSchedule(
  timer: Unit,
  timeZone: string,
): Pick<SavedTask, "schedule" | "scheduleAt" | "schedulerFindings"> {
  const settings = timer.settings.filter(({ key }) => RULE_READERS.has(key));
  // An empty value of any kind clears the rules of every kind.
  const rules = settings
    .slice(settings.findLastIndex(({ value }) => value.text === "") + 1)
    .flatMap(({ key, value }) => {
      const schedule = RULE_READERS.get(key)?.(value.text, timeZone);
      return schedule ? [{ schedule, at: originOf(value) }] : [];
    });
  const [good, bad] = [rules.filter(({ schedule }) => !schedule.fault), rules.filter(({ schedule }) => schedule.fault)];
  if (good.length === 0 && timer.all("OnClockChange").length + timer.all("OnTimezoneChange").length === 0)
    return {
      schedule: bad[0]?.schedule ?? invalidSchedule("", timeZone, "its [Timer] section has no rule such as OnCalendar"),
      scheduleAt: bad[0]?.at ?? startOf(timer.sources[0]),
    };
  return {
    schedule: anyOf(
      good.map(({ schedule }) => schedule),
      timeZone,
    ),
    scheduleAt: good[0]?.at,
    schedulerFindings: bad.map(({ schedule: { rule, fault = "" }, at }): SchedulerFinding => {
      const message = `The rule ${quote(rule)} does not parse: ${fault}. systemd passes over it, so the task fires by its other rules alone until it is corrected.`;
      return { code: "schedule_invalid", severity: "warning", at, message };
    }),
  };
}
