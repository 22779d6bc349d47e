import { quote } from "../../base/text/words";
import { clockTime, duration, HOUR, MINUTE, utcOffset } from "../schedule/schedule";
import type { Check } from "./check";

/** Schedulers start each task a few minutes late, to spread the load. */
const JITTER = 10 * MINUTE;

export const scheduleInvalid: Check = function* ({ machine, task }) {
  const { schedule, dueAt } = task;
  if (!schedule) return;
  const now = machine.now();
  const exhausted =
    !schedule.oneShot && schedule.after !== undefined && schedule.after(now) === undefined && (dueAt ?? 0) < now;
  const fault = schedule.fault ? `does not parse: ${schedule.fault}` : exhausted && "has no run left in the future";
  const shared = { code: "schedule_invalid", at: task.scheduleAt ?? task.at } as const;
  if (fault) {
    const message = `The schedule ${quote(schedule.rule)} ${fault}. The task will not fire again until it is corrected.`;
    yield { ...shared, message };
  } else if (schedule.ambiguity) {
    const message = `The schedule ${schedule.ambiguity}, and the scheduler may follow only one, so runs can be left out without a word. Write one rule with lists, such as BYDAY=MO,TH, or make a task for each.`;
    yield { ...shared, severity: "warning", message };
  }
};

export const timezoneDrift: Check = function* ({ machine, task }) {
  const { schedule, dueAt } = task;
  const after = schedule?.oneShot ? schedule.afterWithoutCount : schedule?.after;
  if (!schedule || !after || schedule.interval !== undefined || dueAt === undefined || task.state === "paused") return;
  const { timeZone } = schedule;
  const isRun = (time: number) => (after(time - JITTER) ?? Infinity) <= time + MINUTE;
  if (isRun(dueAt)) return;
  // Only a shift that a time zone could cause is drift; a retry or "run now" moves a run by any amount.
  const offset = utcOffset(dueAt, timeZone);
  const hours = Array.from({ length: 14 }, (_, hour) => [(hour + 1) * HOUR, -(hour + 1) * HOUR]).flat();
  const shift = [offset, offset - utcOffset(dueAt, machine.timeZone), ...hours].find((shift) => isRun(dueAt - shift));
  if (shift === undefined) return;
  const cause =
    shift === offset ? "it reads the rule as UTC" : `${duration(Math.abs(shift))} ${shift > 0 ? "later" : "earlier"}`;
  const message = `The rule reads as "${schedule.words}" in ${timeZone}, but the scheduler's next run is at ${clockTime(dueAt, timeZone)} there: ${cause}. Check the time in the scheduler's own screen.`;
  yield { code: "timezone_drift", at: task.scheduleAt ?? task.at, message };
};
