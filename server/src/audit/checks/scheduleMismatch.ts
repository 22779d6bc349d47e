import { quote } from "../../base/text/words";
import { DAY, duration, HOUR, MINUTE, runsAfter, type Schedule } from "../schedule/schedule";
import { type Check, inPrompt, isSaid, type Phrase, phrases } from "./check";

const WINDOW =
  /\b(?:last|past|previous) (?:(\d+) ?)?(minute|min|hour|hr|h|day|week|month)s?\b|\b(yesterday|overnight)\b/i;
const CADENCE =
  /^\W*(?:(?:every|each) (hour|day|morning|evening|night|weekday|week|month)|(hour|dai|night|week|month)ly,)(?![\w'’-])/i;
const CATCHES_UP = /\b(since|from) (the |your )?(last|previous|prior) (successful )?(run|check|report|time)\b/i;

const LENGTHS = [
  [/^min/i, MINUTE],
  [/^h/i, HOUR],
  [/^week$/i, 7 * DAY],
  [/^month/i, 30 * DAY],
] as const;

const lengthOf = (unit = ""): number => LENGTHS.find(([name]) => name.test(unit))?.[1] ?? DAY;

const windowOf = ({ groups: [count, unit] }: Phrase): number => Number(count ?? 1) * lengthOf(unit);

/** The shortest time between two runs, so that a weekend does not make a daily task a rare one. */
function gapOf(schedule: Schedule, now: number): number | undefined {
  const runs = runsAfter(schedule, now, 4);
  return (
    schedule.interval ??
    (runs.length < 2 ? undefined : Math.min(...runs.slice(1).map((run, index) => run - (runs[index] ?? 0))))
  );
}

export const scheduleMismatch: Check = function* ({ machine, task, wording }) {
  const { schedule } = task;
  const windows = phrases(wording, WINDOW).filter(isSaid);
  const [cadence] = phrases(wording.slice(0, 1), CADENCE);
  if (!schedule || schedule.oneShot || (windows.length === 0 && !cadence)) return;
  const gap = gapOf(schedule, machine.now());
  if (gap === undefined) return;
  const code = "schedule_mismatch";

  // A window that is longer than the gap only overlaps, and one of a few hours is a test of freshness.
  const [widest] = windows.sort((a, b) => windowOf(b) - windowOf(a));
  if (
    widest &&
    gap > DAY + HOUR &&
    windowOf(widest) * 2 <= gap + HOUR &&
    !wording.some(({ text }) => CATCHES_UP.test(text))
  ) {
    const message = `The prompt looks at ${quote(widest.text)}, but runs are ${duration(gap)} apart (${schedule.words}), so most of the time between is never looked at. Say "since the last run", or change the schedule.`;
    yield { code, ...inPrompt(task, widest), message };
    return;
  }
  const stated = lengthOf(cadence?.groups[0] ?? cadence?.groups[1]);
  if (cadence && (gap >= 3 * stated || (stated > DAY && gap * 3 <= stated))) {
    const message = `The prompt says ${quote(cadence.text.replace(/^\W+|,$/g, ""))}, but the task runs ${schedule.words}. Correct the one that is wrong.`;
    yield { code, ...inPrompt(task, cadence), message };
  }
};
