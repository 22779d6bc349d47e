// Compares a task's schedule with the runs that were seen, to find the runs that should have happened and did not.
import type { SavedTask, TaskRun } from "../task";
import { DAY, HOUR, MINUTE, type Schedule } from "./schedule";

/** Schedulers start a run late to spread their load, and a machine that has just woken needs a while to catch up. */
const GRACE = HOUR;

/** A run that starts this much before its time is still that run. */
const EARLY = 2 * MINUTE;

/** No run takes this long, so a scheduler that says so has lost track of it. */
export const LONGEST_RUN = DAY;

/** Counting stops here, since a task that runs every minute misses half a million runs in a year. */
export const MOST_COUNTED = 50;

const STRIP_LENGTH = 10;

export interface PastRun {
  readonly at?: number;
  readonly outcome: TaskRun["outcome"] | "missed";
}

type NextRun = (time: number) => number | undefined;

/** A scheduler counts an interval from the last run, which started at `lastStart`. */
function nextRunOf({ after, interval }: Schedule, lastStart: number): NextRun | undefined {
  if (interval === undefined) return after;
  return (time) =>
    after && after(time) === undefined
      ? undefined
      : lastStart + (Math.floor((time - lastStart) / interval) + 1) * interval;
}

function firstBetween(next: NextRun, from: number, to: number, most: number): number[] {
  const times: number[] = [];
  for (let time = next(from); time !== undefined && time <= to && times.length < most; time = next(time))
    times.push(time);
  return times;
}

/** The last `count` or more times up to `to`. A rule can only be read forwards, so this bisects for where to start. */
function lastBetween(next: NextRun, from: number, to: number, count: number): number[] {
  const tooMany = 2 * count + 1;
  let times = firstBetween(next, from, to, tooMany);
  if (times.length < tooMany) return times;
  for (let [early, late] = [from, to]; late - early > 1;) {
    const middle = Math.floor((early + late) / 2);
    times = firstBetween(next, middle, to, tooMany);
    if (times.length === tooMany) early = middle;
    else if (times.length < count) late = middle;
    else break;
  }
  return times;
}

/** A stretch of time in which every run that the schedule asks for was missed. */
interface Gap {
  readonly next: NextRun;
  readonly from: number;
  readonly to: number;
}

function gapAfter({ schedule, history }: SavedTask, lastStart: number | undefined, to: number): Gap | undefined {
  const starts = [lastStart, history?.activeSince].filter((time) => time !== undefined);
  const from = Math.max(...starts);
  const next = schedule && starts.length > 0 ? nextRunOf(schedule, from) : undefined;
  return next && { next, from: from + EARLY, to };
}

export const lastStartOf = ({ history }: SavedTask): number | undefined =>
  history?.runningSince ?? history?.runs.at(-1)?.at;

/** The scheduler's own time for the next run has passed, and it has neither started that run nor moved on. */
export const isPastDue = (task: SavedTask, now: number): boolean =>
  task.dueAt !== undefined && task.dueAt <= now - GRACE && task.dueAt > (lastStartOf(task) ?? 0);

export const canMissRuns = (task: SavedTask): boolean => task.state === "active" && !task.firesOnlyInConversation;

/** From the last start until now. A run that is still going holds back the next ones, and that is no miss. */
function openGap(task: SavedTask, now: number): Gap | undefined {
  const { history, dueAt } = task;
  if (!canMissRuns(task) || now - (history?.runningSince ?? -Infinity) < LONGEST_RUN) return undefined;
  const recorded = history?.records && gapAfter(task, lastStartOf(task), now - GRACE);
  if (dueAt === undefined || !isPastDue(task, now)) return recorded;
  if (recorded && (recorded.next(recorded.from) ?? Infinity) < dueAt - GRACE) return recorded;
  // The run that the scheduler itself named was missed, whatever the rule seems to say, and so were those after it.
  const later = task.schedule?.oneShot ? undefined : task.schedule && nextRunOf(task.schedule, dueAt);
  const next: NextRun = (time) => (time < dueAt ? dueAt : later?.(Math.max(time, dueAt + EARLY)));
  return { next, from: dueAt - 1, to: now - GRACE };
}

/** The times of the runs missed since the last start, oldest first. There are more than `MOST_COUNTED` if counting stopped. */
export function missedSinceLastStart(task: SavedTask, now: number): number[] {
  const gap = openGap(task, now);
  return gap ? firstBetween(gap.next, gap.from, gap.to, MOST_COUNTED + 1) : [];
}

const missesIn = (gap: Gap | undefined): PastRun[] =>
  gap ? lastBetween(gap.next, gap.from, gap.to, STRIP_LENGTH).map((at) => ({ at, outcome: "missed" })) : [];

/** The latest runs, seen and missed, oldest first. */
export function recentRuns(task: SavedTask, now: number): PastRun[] {
  const { runs = [], records, runningSince } = task.history ?? {};
  const seen: PastRun[] = [...runs, ...(runningSince ? [{ at: runningSince, outcome: "fired" as const }] : [])];
  const strip = missesIn(openGap(task, now));
  for (let index = seen.length - 1; index >= 0 && strip.length < STRIP_LENGTH; index--) {
    const { at, outcome } = seen[index] as PastRun;
    const previous = seen[index - 1]?.at;
    const comparable = records === "every" && canMissRuns(task) && at !== undefined && previous !== undefined;
    // However late a run starts, it stands for the last time that was due before it.
    const missed = comparable ? missesIn(gapAfter(task, previous, at + EARLY)).slice(0, -1) : [];
    strip.unshift(...missed, { at, outcome });
  }
  return strip.slice(-STRIP_LENGTH);
}
