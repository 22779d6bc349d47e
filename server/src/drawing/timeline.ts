// Each task's phases as bars on one axis of time. The board and the report draw the same result.
import { largest, lastPassing, nth } from "../base/collections";
import { formatDuration } from "../base/text/amounts";
import type { RunPhase, RunState, RunTask } from "../protocol/run";

/** In per cent of the axis. */
export interface Extent {
  readonly left: number;
  readonly width: number;
}

export interface TimelineBar extends Extent {
  readonly phase: RunPhase;
  /** The phase and how long it took. */
  readonly label: string;
}

export interface TimelineRow {
  readonly task: RunTask;
  readonly bars: readonly TimelineBar[];
  readonly duration: string;
  readonly isOnChain: boolean;
  /** From the end of the task before it on the longest chain to its own start. */
  readonly link?: Extent & { readonly rowsAbove: number };
}

export interface Timeline {
  /** The tasks that have begun, in the order in which they did. */
  readonly rows: readonly TimelineRow[];
  readonly ticks: readonly { readonly left: number; readonly label: string }[];
  /** Long stretches in which nothing was at work. They are drawn short, or a night would flatten the rest. */
  readonly breaks: readonly (Extent & { readonly label: string })[];
  /** Those that occur, in the order of a task's life. */
  readonly phases: readonly RunPhase[];
}

export const PHASE_NAMES: Record<RunPhase, string> = {
  preparing: "Preparing",
  working: "Working",
  asking: "Asking",
  review: "In review",
  paused: "Paused",
  stopped: "Stopped",
  queued: "Queued",
  checking: "Checking",
};

export const isAtWork = (phase: RunPhase | undefined): boolean =>
  phase === "preparing" || phase === "working" || phase === "queued" || phase === "checking";

/** The room that a break gets, as a share of all the time at work. */
const BREAK_SHARE = 0.08;
/** A shorter stretch than this many breaks is drawn as it was. */
const SHORTEST_BREAK = 4;
/** A shorter one is only the moment between a person's answer and the runner's next look. */
const SHORTEST_STOP_MS = 2_000;
const MOST_TICKS = 6;
/** In per cent: what a tick's label needs to its right. */
const ROOM_FOR_LABEL = 10;
const TICK_SECONDS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 14_400, 43_200, 86_400];

/** In milliseconds since 1970. */
interface Stretch {
  readonly from: number;
  readonly to: number;
}

type TimedSpan = Stretch & { readonly phase: RunPhase };

const lengthOf = ({ from, to }: Stretch): number => to - from;
const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

export function timelineOf(run: RunState, now: number): Timeline {
  const begun = run.tasks
    .map((task) => ({ task, spans: timedSpansOf(task, now) }))
    .filter(({ spans }) => spans.length > 0)
    .map(({ task, spans }) => ({ task, spans, from: nth(spans, 0).from, to: largest(spans.map(({ to }) => to)) }))
    .sort((one, other) => one.from - other.from);
  if (begun.length === 0) return { rows: [], ticks: [], breaks: [], phases: [] };

  const allSpans = begun.flatMap(({ spans }) => spans);
  const axis = new Axis({ from: nth(begun, 0).from, to: largest(begun.map(({ to }) => to)) }, allSpans);
  const rowOf = new Map(begun.map(({ task }, row) => [task.id, row]));
  const chain = (run.longestChain ?? []).flatMap((id) => rowOf.get(id) ?? []);
  const rowBefore = new Map(chain.map((row, place) => [row, chain[place - 1]]));

  function linkTo(row: number): TimelineRow["link"] {
    const before = rowBefore.get(row);
    if (before === undefined || before > row) return undefined;
    const start = nth(begun, row).from;
    const end = Math.min(nth(begun, before).to, start);
    return { ...axis.extentOf({ from: end, to: start }), rowsAbove: row - before };
  }

  return {
    rows: begun.map(({ task, spans, ...whole }, row) => ({
      task,
      bars: spans.map((span) => ({
        ...axis.extentOf(span),
        phase: span.phase,
        label: `${PHASE_NAMES[span.phase]}: ${formatDuration(lengthOf(span))}`,
      })),
      duration: formatDuration(lengthOf(whole)),
      isOnChain: rowBefore.has(row),
      link: linkTo(row),
    })),
    ticks: axis.ticks(),
    breaks: axis.breaks.map((stretch) => ({
      ...axis.extentOf(stretch),
      label: `Nothing was at work for ${formatDuration(lengthOf(stretch))}.`,
    })),
    phases: (Object.keys(PHASE_NAMES) as RunPhase[]).filter((phase) => allSpans.some((span) => span.phase === phase)),
  };
}

const timedSpansOf = ({ spans = [] }: RunTask, now: number): TimedSpan[] =>
  spans
    .map(({ phase, from, to }) => ({
      phase,
      from: Date.parse(from),
      to: Math.max(Date.parse(from), to === undefined ? now : Date.parse(to)),
    }))
    .filter((span) => span.phase !== "stopped" || lengthOf(span) >= SHORTEST_STOP_MS);

/** Gives each moment its place. */
class Axis {
  readonly breaks: readonly Stretch[];
  /** The axis is straight between two of these. `drawn` is in milliseconds of work. */
  private readonly corners: { readonly time: number; readonly drawn: number }[];
  private readonly drawnLength: number;

  constructor(
    private readonly whole: Stretch,
    spans: readonly TimedSpan[],
  ) {
    const idle = idleStretches(whole, spans);
    const timeAtWork = lengthOf(whole) - sum(idle.map(lengthOf));
    const room = timeAtWork * BREAK_SHARE;
    this.breaks = room > 0 ? idle.filter((stretch) => lengthOf(stretch) > room * SHORTEST_BREAK) : [];
    this.corners = [{ time: whole.from, drawn: 0 }];
    let skipped = whole.from;
    for (const { from, to } of this.breaks) {
      this.corners.push({ time: from, drawn: from - skipped }, { time: to, drawn: from - skipped + room });
      skipped += to - from - room;
    }
    this.drawnLength = Math.max(1, whole.to - skipped);
  }

  extentOf({ from, to }: Stretch): Extent {
    const left = this.placeOf(from);
    return { left: rounded(left), width: rounded(this.placeOf(to) - left) };
  }

  /** At round times since the first task began. */
  ticks(): Timeline["ticks"] {
    const steps = TICK_SECONDS.map((seconds) => seconds * 1000);
    const step = steps.find((each) => each * MOST_TICKS >= this.drawnLength) ?? this.drawnLength / MOST_TICKS;
    const origin = this.whole.from;
    const ticks: { left: number; label: string }[] = [];
    for (const [index, start] of [origin, ...this.breaks.map(({ to }) => to)].entries()) {
      const end = this.breaks[index]?.from ?? this.whole.to;
      for (let time = Math.ceil((start - origin) / step) * step; origin + time <= end; time += step) {
        const left = rounded(this.placeOf(origin + time));
        const label = time === 0 ? "0" : formatDuration(time).replace(/ 0+[smh]$/, "");
        if (left <= 100 - ROOM_FOR_LABEL / 2 && label !== ticks.at(-1)?.label) ticks.push({ left, label });
      }
    }
    return ticks.filter(({ left }, index) => (ticks[index + 1]?.left ?? Infinity) - left >= ROOM_FOR_LABEL);
  }

  private placeOf(time: number): number {
    const index = Math.max(
      0,
      lastPassing(this.corners, (corner) => corner.time <= time),
    );
    const [before, after] = [nth(this.corners, index), this.corners[index + 1]];
    const pace = after ? (after.drawn - before.drawn) / (after.time - before.time) : 1;
    return (100 * (before.drawn + (time - before.time) * pace)) / this.drawnLength;
  }
}

const rounded = (perCent: number): number => Math.round(perCent * 100) / 100;

function idleStretches(whole: Stretch, spans: readonly TimedSpan[]): Stretch[] {
  const atWork = spans.filter(({ phase }) => isAtWork(phase)).sort((one, other) => one.from - other.from);
  const idle: Stretch[] = [];
  let busyUntil = whole.from;
  for (const { from, to } of [...atWork, { from: whole.to, to: whole.to }]) {
    if (from > busyUntil) idle.push({ from: busyUntil, to: from });
    busyUntil = Math.max(busyUntil, to);
  }
  return idle;
}
