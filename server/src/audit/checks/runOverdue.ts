import {
  canMissRuns,
  isPastDue,
  lastStartOf,
  LONGEST_RUN,
  missedSinceLastStart,
  MOST_COUNTED,
} from "../schedule/missedRuns";
import { clockTime, DAY, dayInWords, duration, HOUR } from "../schedule/schedule";
import type { Check } from "./check";

/** A laptop that is shut for a weekend misses runs too, so a shorter gap is no warning. */
const LONG_GAP = 3 * DAY;

/** A task that runs often has lost much sooner than that. A day is still longer than a night's sleep. */
const isManyMissed = (count: number, length: number): boolean => count >= 12 && length >= DAY;

const CADENCES = [
  { word: "hourly", least: HOUR, most: HOUR },
  { word: "daily", least: DAY - HOUR, most: DAY + HOUR },
  { word: "weekly", least: 7 * DAY - HOUR, most: 7 * DAY + HOUR },
  { word: "monthly", least: 28 * DAY - HOUR, most: 35 * DAY + HOUR },
];

/** "6 weekly runs", for two or more. */
function runsInWords(times: readonly number[]): string {
  const gaps = times.slice(1).map((time, index) => time - (times[index] ?? 0));
  const cadence = CADENCES.find(({ least, most }) => gaps.every((gap) => gap >= least && gap <= most));
  const count = times.length > MOST_COUNTED ? `More than ${MOST_COUNTED}` : times.length;
  return `${count} ${cadence ? `${cadence.word} ` : ""}runs`;
}

const timeAgo = (length: number): string => `${duration(length - (length % HOUR))} ago`;

export const runOverdue: Check = function* ({ machine, task }) {
  const { timeZone } = machine;
  const now = machine.now();
  const { runningSince, records } = task.history ?? {};
  const shared = { code: "run_overdue", at: task.scheduleAt ?? task.at } as const;
  if (canMissRuns(task) && runningSince !== undefined && now - runningSince >= LONGEST_RUN) {
    const message = `The run that started on ${clockTime(runningSince, timeZone)}, ${timeAgo(now - runningSince)}, is still marked as running, which can keep new runs from starting. Stop that run, or restart the scheduler.`;
    yield { ...shared, message };
    return;
  }

  const missed = missedSinceLastStart(task, now);
  const [first] = missed;
  const stalled = isPastDue(task, now) || task.schedule?.oneShot === true;
  // A scheduler that has moved on after one miss is working: the machine was asleep at that hour.
  if (first === undefined || (missed.length === 1 && !stalled)) return;
  const gap =
    missed.length === 1
      ? `The run that was due on ${clockTime(first, timeZone)}, ${timeAgo(now - first)}, has not started`
      : `${runsInWords(missed)} missed since ${dayInWords(first, now, timeZone)}`;
  const lastStart = lastStartOf(task);
  const evidence =
    lastStart === undefined
      ? records && "The task has never fired."
      : records === "log"
        ? `Its log was last written on ${clockTime(lastStart, timeZone)}, though a run that prints nothing leaves no trace.`
        : `It last fired on ${clockTime(lastStart, timeZone)}.`;
  const isLong = now - first >= LONG_GAP || isManyMissed(missed.length, now - first);
  const serious = records !== "log" && (isLong || (stalled && missed.length > 1));
  const remedy = "Check that the scheduler is running, and that the machine is awake at those times.";
  yield {
    ...shared,
    severity: serious ? undefined : "info",
    message: [`${gap}.`, evidence, remedy].filter(Boolean).join(" "),
  };
};
